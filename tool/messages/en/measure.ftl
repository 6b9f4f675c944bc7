### What `measure` prints for people.

measure-nothing = The scenery has no plain track or switch to measure.

## The table

# A figure has a place after it for its mark, and so has its heading.
measure-headings = line|metres|km/h |vert |horiz |twist |gauge |level |grad |J |class|allows|all|cab|{ $by_line ->
    [true] from, to
   *[false] track
}
measure-beyond = beyond
measure-no-speed = none
measure-mean = mean of the lines
measure-highest = highest on a track
measure-limits = limits

## Below it

measure-total = { $length } in { $lines } { $lines ->
    [one] line
   *[other] lines
}. Tracks by class: { $classes }.
measure-worst = Worst for its speed is { $name }: { $mm } mm at { $speed }, class { $class }.
measure-even = All of it is even. Try --uneven 18, or let `maszyna-track grade` choose values.
measure-buckled = Buckled: { $name }, by { $mm } mm with a lobe of { $lobe } m, at { $x },{ $z }.
measure-legend = Peaks are in mm, and `!` marks one over its limit. `allows` is the top speed for the vertical peak, `all` for every figure. `cab` is how hard the cab is shaken at that track's speed, in m/s².
measure-by-nature = The waves move each rail on its own, so uneven track passes the limits on `gauge` and `grad` by its nature. No train feels that, so they are not marked and do not count for `all`.
measure-guessed = The speed of { $length } is a guess, marked `?`; `speeds` or `default-speed` sets it, in the settings or as a flag.
measure-turns-back = a train must turn back on this route; each turn starts a new line
