### Writing a scenery's files, and taking a write back.

count-files = { $files } { $files ->
    [one] file
   *[other] files
}

## What was written

wrote-nothing = Nothing was written; --write changes the scenery, and --out FOLDER writes copies.
wrote-no-change = No file needed changing.
wrote-in-place = Changed { count-files }; `maszyna-track undo { $top }` takes that back.
wrote-files = Wrote { count-files } to { $folder }.

## Refusals

changed-meanwhile = { $path } has changed since it was read, so nothing was written; run the command again
is-read-only = it is read-only
list-was-edited = it may hold a list that was edited by hand
file-is-outside-root = { $path } is outside the scenery root { $root }, so it cannot be written; give a --root that holds it
link-leads-out = a link leads from there out of the folder

## Copies

out-is-in-root = --out { $out } is inside the scenery root { $root }; choose a folder outside it, or give --write to change the scenery itself
would-touch-original = that would overwrite or add to the original scenery
copy-holds-work = { $path } holds work that this run has not read, so nothing was written; add `--overlay { $out }` to build on it, or choose another folder
copy-is-stale = { $source } has changed since { $copy } was made from it, so the copy would hide that change; move any edits of your own out of the copy, delete it, and make it again

## After a kill

write-was-undone = an earlier write was cut short, and has now been taken back
write-was-completed = an earlier write was cut short, and has now been completed
write-was-set-aside = an earlier write was cut short, and files were edited since; those stay as they are, the others are as before the write, and both texts of each are in { $folder }
write-is-stuck = an earlier write, recorded in { $folder }, was cut short and cannot be taken back yet: { $cause }
record-is-damaged = the record is damaged
record-is-newer = a later release of maszyna-track wrote it

## undo

nothing-to-undo = there is no write to take back for { $path }
undo-meets-edit = { $path }:{ $line } has been edited where the write had changed it
undo-lacks-entry = the entry that the write changed at { $path }:{ $line } is gone, or can no longer be told from the others
undo-lacks-file = { $path } is gone
undo-refused = nothing was taken back, as { $cause }; the file as it was before the write is { $backup }. Take your change back and run `undo` again, or delete { $folder } to keep this write
undone = Took back `{ $command }` { in-files }.
undone-keeps-edits = Your later edits of { $path } are kept.
undone-left = { $left ->
    [0] No earlier write is left to take back.
    [one] 1 earlier write can be taken back.
   *[other] { $left } earlier writes can be taken back.
}
