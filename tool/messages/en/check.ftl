### What `check` prints around its findings.

check-places = ({ $count } places)
check-more = and { $count } more; --all lists them
check-to-mend = To mend:
check-key = key
check-nothing = { checked }: nothing to mend.
check-found = { checked }: { count-errors }, { count-warnings }.
checked = Checked { count-tracks } and { $spans } { $spans ->
    [one] span
   *[other] spans
} of wire { in-files }
check-accepted = { $count } { $count ->
    [one] finding is
   *[other] findings are
} accepted.
check-names-skipped = As includes are missing, the names in events and trainsets were not looked up.

## The file of --accepted

expected-key = { $place }: expected a key as `check` prints it, such as `warning kink 10,50`, or a comment after `#`
idle-key = { $place }: no finding has this key now, so the line can go
shared-key = { $place }: this key accepts { $count } findings; take it out to see them, and put in the key of each that you mean
more-idle-keys = lines like it
