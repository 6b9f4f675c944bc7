### What `grade` prints for people.

grade-track = { $name } at { $place }
grade-unnamed-track = the unnamed track at { $place }
grade-gap = a gap of { $mm } mm at { $kmh } km/h near { $x },{ $z }

## The report

grade-total = { $plains } { $plains ->
    [one] plain track
   *[other] plain tracks
} ({ $km } km) and { $switches } { $switches ->
    [one] switch
   *[other] switches
} { in-files }.
grade-upper-headings = |||uneven|||vertical|||Id-14
grade-lower-headings = km/h|tracks|km|least|mean|most|least|mean|most|mm
grade-guessed = Speed: { $km } km ({ count-tracks }) rest on a guess of { $kmh } km/h; `speeds` or `default-speed` changes it, in the settings or as a flag.
grade-ceiling = Ceiling: product { $product } (vertical mm × km/h), { $basis }.
grade-ceiling-given = as given
grade-ceiling-kept = as in the earlier grading
grade-ceiling-set-by = set by { $track }
grade-ceiling-highest = the highest there is, since no track fails
grade-unwired = No wire: { $km } km, which no pantograph limits.
grade-held = Lowered to measure within the limits: { count-tracks }.
grade-beside-rough = So rough that a graded neighbour measures beyond its limits with any value: { count-tracks }, first { $first }.
grade-closer = Closer to the Id-14 limit: { count-tracks }.
grade-over = Over it: { count-tracks }, by up to { $mm } mm vertically, which `check` will warn of; a lower `gain` avoids that.
grade-kept = Kept: { count-tracks } with a value set by hand; --regrade replaces it.
grade-kept-graded = Kept: { count-tracks } graded before; --refresh grades anew.
grade-refreshed = Graded anew: { count-tracks }.
grade-replaced = Replaced: { $tracks } { $tracks ->
    [one] value
   *[other] values
} set by hand.
grade-script-gap = Pantograph: the worst gap by the script's model is { $mm } mm.
grade-lowered = Pantograph: { count-tracks } lowered{ $tracks ->
    [0] {""}
   *[other] , by { $mean } mm on average and { $most } mm at most
}; the worst gap is { $mm } mm{ $has_faults ->
    [true] , faults aside
   *[false] {""}
}.
grade-wire-faults = Wire faults
grade-wire-faults-advice = these gaps open on flat rail too. Mend the wire, then grade with --refresh.
grade-wire-allows = the wire allows { $kmh } km/h
grade-too-narrow = too narrow to cut the current
grade-on = on { $track }
grade-on-under = { grade-on }, under the wire at { $wire }
grade-narrower = and { $count } narrower; `maszyna-track check` lists those that cut the current
grade-unknown-textures = Unknown textures
grade-unknown-wear = taken as wear { $wear }; --wear gives a table of your own:
grade-unknown-texture = { grade-role } { $name } ({ count-tracks })
grade-role = { $role ->
    [rail] rail
   *[ballast] ballast
}
grade-to-remove = { $count } { $count ->
    [one] value
   *[other] values
} to remove.

## Warnings and refusals

grade-no-tracks = the scenery has no plain tracks or switches
grade-void = { $track } gets no value: its attribute is malformed or of an early spelling; mend it, or give --regrade
grade-unwritable = { $track } gets no value: the end of its entry is broken, or serves two kinds of track
grade-kept-fault = { $track } has { $gap }, from a value that was kept or given; --regrade replaces kept values
grade-stays = { $place }: this `uneven` comes from a parameter or runs into another file, and stays
grade-straight-switch = `{ $wanted }` is a switch, which is even only when a track at its end is
grade-one-for-all = { $place }: an include places this entry { $times } times, and it has one value for all, so it { $is_left ->
    [true] is left as it is, since one of them is off the route
   *[false] gets the lowest
}
grade-straight-kept = `{ $wanted }` has a value, and keeps it without --refresh or --regrade
grade-route-too-short = its ends are { $apart } m apart; grading needs at least { $reach } m
grade-route-unlinked = no track leads from within { $reach } m of one point of the route to the other, so the straight distance is used

## --explain: a label, and what it says

explain-speed = speed
explain-speed-own = { $kmh } km/h: its own velocity
explain-speed-neighbour = { $kmh } km/h: from its neighbours, starting with { $track }
explain-speed-stated = { $kmh } km/h: as stated (`speeds`)
explain-speed-guess = { $kmh } km/h: a guess, as no velocity reaches it (`default-speed`)
explain-limit = limit
explain-limit-text = { $mm } mm by Id-14 at that speed

explain-state = state
explain-state-text = { $share } of the limit: { $has_gain ->
    [true] gain { $gain } times this
   *[false] this
} sum, which counts up to { $worst }
explain-base = every track
explain-texture = { grade-role } texture { $name }{ $is_known ->
    [true] {""}
   *[false] , not in the table
}: wear { $wear }
explain-grass = grass: { $plants } { $plants ->
    [one] plant
   *[other] plants
}
explain-curve = curve: radius { $radius } m
explain-no-curve = curve: none
explain-route = route: { $percent } % of the way
explain-no-route = route: none given, so half way
explain-crossing = level crossing: { $has_one ->
    [true] yes
   *[false] none
}
explain-chance = chance, fixed by its name or place

explain-by-state = by state
explain-by-state-text = { $value } (overall;vertical;sideways)
explain-ceiling = ceiling
explain-ceiling-met = already under the product { $product }
explain-ceiling-text = { $value } under the product { $product }
explain-no-wire = none, as it has no wire
explain-near = near limit
explain-near-moved = { $value } for { $weakness } (`near`)
explain-near-not-moved = not moved, though it has { $weakness } (`near`)
explain-timber = timber sleepers
explain-curvature = a change of curvature
explain-straight = straight
explain-straight-text = listed in `straight`

explain-path = { $mm } mm, { $diverges ->
    [true] diverging
   *[false] straight on
}: { $basis }
explain-path-tracks = the worst state at its ends, { $state }, times the limit of { $limit } mm at { $kmh } km/h; { $caps }
explain-path-switch = as on the switch joined to it, { $track }
explain-path-alone = no track is joined to it; { $caps }
explain-path-caps = at most { $most } mm{ $is_wired ->
    [true] {" "}and the product { $product } over the speed
   *[false] {""}
}

explain-shelter = structure
explain-shelter-text = times { $factor }, for a bridge, a tunnel or a shed
explain-held = measured
explain-held-text = { $value }, since the car found it or a track beside it too rough
explain-gain = gain
explain-gain-text = { $value }: at most the limit vertically, and then all times { $gain } (`gain`)
explain-placements = placements
explain-placements-text = the entry is placed { $count } times, and gets the lowest of each component: { $value }
explain-pantograph = pantograph
explain-lowered = the vertical value{ $path ->
    [0] {" "}of p1-p2
    [1] {" "}of p3-p4
   *[only] {""}
} is lowered from { $from } to { $to } mm
explain-lowered-for = for { $gap } on { $track }
explain-wire-alone = the wire alone gives { $mm } mm there, and it must not become a worse fault

explain-result = result
explain-even = no unevenness
explain-kept = { $attribute }, kept from the original (--refresh or --regrade replaces it)
explain-given = { $attribute }, as given by an option or a stretch
explain-elsewhere = { $attribute }, since it lies off the route
explain-void = { $attribute }, since its attribute gives it none (--regrade grades it)
explain-unwritable = { $attribute }, since the entry is too broken to take a value
