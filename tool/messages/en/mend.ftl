### What `mend` prints.

mend-made = Mended:
mend-placed-several-times = Left, as the entry is placed several times:
mend-not-spelt-out = Left, as a parameter or an include supplies part of the entry:
mend-differs = Left, as the track looks or acts otherwise than what would remain:
mend-may-be-needed = Left, as an event, a setting or another scenery may depend on this very track:
mend-untried = Left for another run of `mend`:
mend-does-harm = Left, as the fix would not be enough, or would bring a new finding:
mend-no-safe-answer = Left, as only you know the answer:
mend-count = Mended { $count } { $count ->
    [one] finding
   *[other] findings
}.
mend-nothing-left = Nothing is left to mend.
mend-left = { count-errors } and { count-warnings } are left; `maszyna-track check` shows them all, with advice.
