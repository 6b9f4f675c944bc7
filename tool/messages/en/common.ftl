### What several commands say.

## Labels

label-error = error
label-warning = warning
label-note = note

## Work in progress

busy-reading = Reading
busy-checking = Checking
busy-mending = Mending
busy-grading = Grading
busy-measuring = Measuring
busy-exporting = Exporting

## Parts of sentences

count-tracks = { $tracks } { $tracks ->
    [one] track
   *[other] tracks
}
count-errors = { $errors } { $errors ->
    [one] error
   *[other] errors
}
count-warnings = { $warnings } { $warnings ->
    [one] warning
   *[other] warnings
}
in-files = in { $files } { $files ->
    [one] file
   *[other] files
}
speed = { $is_guess ->
    [true] a guessed { $kmh }
   *[false] { $kmh }
} km/h
about = { $subject }: { $cause }
times = ({ $count } times)

## What was written

wrote-page = Wrote { $path }, with { count-errors } and { count-warnings }.
wrote-model = Wrote { count-tracks } to { $path }.

## Warnings

and-more = and { $count } more { $what }
more-alike = like it
more-of-kind = of the kind { $code }; `maszyna-track check` lists them
more-left-out = tracks left out
more-unbuilt = like it; `maszyna-track check --turnouts` lists them
drawn-without-turnouts = the track is drawn without --turnouts, as { $cause }
no-track-found = no track was found; is this the scenery's top file?
idle-overlay = --overlay changes nothing, as it holds no copy of a file of the scenery
idle-uneven = --uneven changes nothing, as no plain track lacks a value
idle-uneven-switch = --uneven-switch changes nothing, as no switch lacks a value
suggest-root = includes were looked for in { $root }; perhaps you need `--root { $folder }`

## Values on the command line

expected-number = expected a number from { $least } to { $most }, with a point before decimals
expected-uneven = expected millimetres from 0 to { $most }, with a point before decimals and `;` between fields
expected-step = expected a number of metres, 0.001 or more
expected-point = expected X,Z in metres, such as -107,2300
expected-places = expected two places, each X,Z or a track as NAME or FILE:LINE
overlay-is-no-folder = --overlay { $folder } is not a folder

## Places and routes

or-a-point = { $cause }; a point is given as X,Z
several-tracks = `{ $text }` means { $tracks } tracks, the first at { $first } and the next at { $next }; give one as FILE:LINE, or a point as X,Z
included-again = `{ $text }` means { $tracks } tracks, as its file is included again; give a point as X,Z
none-is-no-name = `none` means that a track has no name; give such a track as FILE:LINE
no-track-named = no plain track or switch is named `{ $wanted }`
no-track-at = there is no plain track or switch at `{ $wanted }`
no-such-place = `{ $wanted }` is neither a track's name nor in a file of the scenery
no-track-near = no track lies within { $reach } m of { $x },{ $z }
route-is-empty = it ends where it starts
no-route = no track leads from one end to the other; `maszyna-track check` finds ends that nearly meet

## Limits

too-much-track = the scenery has { $km } km of track, past the limit of { $limit } km
too-much-to-grade = the tracks are past the limit of { $limit } km in all
crowded-wires = the spans of wire around { $x },{ $z } are past the limit of { $limit }

## Files

cannot-read = cannot read { $path }: { $cause }
expected-small-file = expected a regular file of at most 16 MiB
cannot-write = cannot write { $path }: { $cause }
cannot-print = cannot write the output: { $cause }
cannot-start = cannot start work: { $cause }
choose-another-name = { cannot-write }; choose another name
not-to-stdout = this output cannot go to standard output
is-scenery-file = it is a file of the scenery
is-input = the command reads it
looks-like-scenery = it looks like a scenery's file
is-no-file = something other than a file is in the way
names-folder = it names a folder
only-format = the only format is .{ $extension }
nothing-to-export = the scenery has no visible railway track
nothing-in-radius = no visible track lies within { $radius } m of --origin
model-too-large = the model is past the 4 GiB that a glTF file holds; take a part with --origin and --radius
