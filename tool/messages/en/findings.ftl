### What `check` says of a finding: its title, its message and its advice.

## Titles, by the finding's code

missing-include = an included file is missing
unfinished-include = an include is not closed
unfinished-entry = an entry is not closed
missing-value = a keyword has no value
invalid-track = a track cannot be used
swallowed-text = entries are swallowed by the text before them
unportable-text = the simulator cannot read this text
bad-number = a number is malformed
bad-uneven = a value of `uneven` is malformed
ignored-uneven = `uneven` has no effect
unknown-attribute = an attribute is not known
unknown-word = a word is not known
unbalanced-origin = `origin` and `endorigin` do not pair up
bad-rail-profile = a rail profile cannot be used
random-set = only one member of a random set is checked
bad-attribute = the value of an attribute is malformed
ignored-attribute = an attribute has no effect
bad-pieces = the pieces of a path do not join
late-config = a setting comes after the tracks that it is for
shifted-numbers = a typo shifts a track's numbers, so it lies elsewhere
after-firstinit = an entry comes after `FirstInit`, so nothing is joined to it
control-vector-sign = a control vector has the wrong sign
doubles-back = a path doubles back on itself
zero-length = a track has no length
duplicate-track = two tracks lie in the same place
unlinked-ends = the simulator does not link these ends, so trains derail
wrong-link = the simulator links ends that do not belong together
flattened-curve = the simulator lays a curve straight
odd-cant = a cant looks mistyped
cant-side = a curve is canted to the outside
kink = tracks meet at an angle
cant-step = the cant jumps at a joint
odd-gauge = a gauge looks mistyped
odd-velocity = a `velocity` looks mistyped
too-fast = a train derails in a curve at the track's speed
wire-hole = the wire has a hole
wire-step = the next wire hangs too high for a pantograph to reach in time
wire-low = a second wire hangs so low that it breaks the pantograph
wire-aside = the wire strays off the pantograph
steep-wire = the wire rises faster than a pantograph can
pantograph-gap = unevenness takes a pantograph off the wire
over-limit = `uneven` is over the Id-14 limit for the speed
flat-switch = a track without a component holds switches flat
unbuilt-turnout = a turnout cannot be built, so its rails pass through each other
missing-track = a train or an event names a track that does not exist
missing-event = a track names an event that does not exist
duplicate-name = several tracks have one name

## What a finding names: $this is its subject, $that what it disagrees with, and $over the track under a wire

noun = { $kind ->
    [switch] switch
    [turntable] turntable
    [road] road
    [river] river
   *[track] track
}
this-noun = this { noun }
mention-name = `{ $name }`
mention-name-at = `{ $name }` at { $place }
mention-noun-at = the { noun } at { $place }
mention-end = p{ $end } of { $track }
mention-path = path p{ $start }-p{ $end } of { $track }
mention-place = { $place }

## The text

left-out = the track is left out: { $cause }
tributary = the simulator crashes as it loads a `tributary`
tributary-advice = enter its two paths as entries of the kind `river`
shifted = an entry has a word too many or too few, and { $this }, read as { $point }, meets no track
late-track = { $this } comes after `FirstInit` at { $that }, where the simulator links tracks once and for all
late-wire = this wire comes after `FirstInit` at { $that }, so it gets no power
late-advice = move `FirstInit` below the last track and wire, and keep it above the trainsets

## Shapes

control-sign = the control vector at { $this } is { $now }, and points away from the track; it should be { $wanted }
control-sign-advice = change the sign of all three numbers; each control vector points from its end into the track
runs-back = on { $this } a vehicle runs forward, back and forward again: it is { $length } m long between ends { $chord } m apart
runs-back-advice = make each control vector about a third as long as the track, or 0 0 0 on a straight
no-length = { $this } ends where it starts
no-length-advice = remove it, or move its ends apart; between two switches a few centimetres will do
flattened = { $this } is entered as a curve that bows by { $bow } m
flattened-advice = make the first control vector 5 cm longer; within 2 cm of a third of the chord, it marks a straight
kinked = { $this } and { $that } meet at { $angle }° in { $is_in_gradient ->
    [true] gradient
   *[false] direction
}
kinked-advice = put the control vectors at the joint in one line, or lay a curve there
toe-kink = the paths of { $this } leave its toe { $angle }° apart
toe-kink-advice = point the first control vectors of both paths the same way

## Links

repeats = { $this } repeats { $that }{ link-taken }
repeats-advice = remove one of the two
spare = { $this } lies for { $length } on top of { $that }{ link-taken }
spare-advice = remove the short track; the tracks on both sides already meet without it
link-taken = { $takes_link ->
    [true] , and takes a link from the line, so trains derail
   *[false] {""}
}
linked-to-road = { $this } is linked to { $that }, which is no railway
linked-to-road-advice = move the end of the road or river over 2 cm away from the track's
turned-back = { $this } is linked to { $that }, which leaves in the same direction, so a train is turned back
turned-back-advice = where tracks part, lay a switch; where they lie side by side, move one joint, with both its ends, over 2 cm from the other
end-taken = { $this } and { $that } meet, but that end is linked to { $third }
end-taken-advice = an end takes one link: join three tracks with a switch, or remove the one too many
loop = { $this } and { $that } close a loop, but a track is never linked to itself
loop-advice = split the loop into two tracks
two-switches = { $this } and { $that } meet, but two switches are never linked
two-switches-advice = move one switch on by a few centimetres, and put a plain track between them
apart = { $this } and { $that } are { $distance } apart: { $differences }
apart-advice = give this end the coordinates of the other; they may differ by 2 cm at most on each axis
far-apart-advice = correct the mistyped coordinate, or lay the missing track; if both tracks are meant to end, give each a buffer stop
lifted = { $this } and { $that } have rolls of { $ours }° and { $theirs }°, whose lift parts them by { $step }
lifted-advice = give both ends the same cant; the simulator lifts a canted end before it links it
off-map = { $this } and { $that } lie over { $km } km from the origin, where nothing is linked
off-map-advice = move the scenery nearer to the origin
across-cells = { $this } and { $that } lie at { $differences }, on two sides of a border of the simulator's 250 m cells
across-cells-advice = give both ends exactly the same x and z
difference = { $axis } = { $ours } and { $theirs }
differences = { $first }, { $next }

## Cant, gauge and speed

odd-roll = { $this } has a roll of { $roll }°
roll-in-mm = { odd-roll }; { $mm } mm of cant would be { $deg }
odd-roll-advice = give the roll in degrees, not in millimetres; real track has 7° at most
outer-rail-low = { $this } curves to the { $is_right_curve ->
    [true] right
   *[false] left
} with a roll of { $roll }°, so its outer rail is { $mm } mm low
outer-rail-low-advice = change the sign of the roll; seen from p1, it is positive in a right curve and negative in a left one
roll-step = { $this } has a roll of { $ours }° and { $that } of { $theirs }°: a step of { $mm } mm
roll-step-advice = give both ends the same roll, and change it along a track
reversed-roll-advice = give the ends opposite rolls of one size, since the tracks are entered in opposite directions
gauge = { $this } has a gauge of { $gauge } m
gauge-advice = give the gauge in metres, such as 1.435; a train derails where it is a tenth off its own
gauge-step = { $this } has a gauge of { $ours } m and { $that } of { $theirs } m
gauge-step-advice = give both tracks the same gauge
velocity = { $this } has `velocity { $kmh }`
velocity-between = { velocity }, between tracks of { $around } km/h
velocity-advice = give the speed limit in km/h
derails = { $this } bends with a radius of { $radius } m, where a locomotive derails above { $top } km/h; trains come at { $kmh } km/h
derails-advice = lower `velocity` on this track, ease the curve or the kink, or give it more cant
loose-rails-advice = lower `velocity` on this track, or take 4 off its damage flags: loose rails derail a train at a lower speed

## The wire

outage = the current is cut for { $seconds } s at { $speed }
loss = a gap of { $mm } mm opens and { $outage }; over { $track }, a pantograph keeps the wire up to { $top } km/h
hole = this wire ends at { $ours } and the one at { $that } starts at { $theirs }, so { $length } of { $over } has none: { $outage }
hole-advice = add the missing span, or make the ends meet; if trains are meant to coast there, give the track `overhead 0`
step-up = this wire takes over at y = { $ours }, { $step } above the one at { $that }, at y = { $theirs }; over { $over }, { $outage }
step-up-advice = hang both wires at one height where one takes over from the other
low-wire = over { $over }, this wire meets the pantograph at y = { $ours }, { $step } below the wire that it runs under, which is at { $that }, at y = { $theirs }
low-wire-advice = hang both wires at one height there, or remove the one that does not belong; 15 cm are enough to break a pantograph
aside = this wire lies up to { $aside } m from the middle of the pantograph over { $over }: { $outage }
aside-advice = keep the wire within 0.6 m of the middle: move this support, in both spans that meet there, or add one; cant leans the pantograph into the curve
out-of-reach = this wire hangs { $height } m above the rail over { $over }, where no pantograph reaches: { $outage }
out-of-reach-advice = correct this height, in both spans that meet there; a wire usually hangs 5 to 6 m above the rail
steep-advice = spread the wire's change of height above the rail over more spans, or lower the speed
overlap = in an overlap, the wire at { $that } rises to its anchor from y = { $y } at { $x },{ $z }, where this one is at { $other }: bring it down to { $y } there, by changing this height from { $now } to { $wanted }. As it is, { $loss }
overlap-advice = lower the wire that takes over, and with it the end of any span that is joined there; the run to the anchor stays as it is
gap-advice = lower the vertical value, which is the second field of a plain track, or let `maszyna-track grade` choose it

## Values of `uneven`

too-uneven = { $this } has a vertical value of { $mm } mm, at { $speed }
too-uneven-advice = at { $kmh } km/h, keep the vertical value within { $mm } mm, or lower the speed
held-flat = { $this } has no { $lacking ->
    [vertical] vertical
    [sideways] sideways
   *[both] vertical or sideways
} value, so there is none on { $that }{ $more ->
    [0] {""}
   *[other] {" "}and { $more } more joined to it
}
held-flat-advice = give the track a value with that component; beside a switch even 0.1 will do

## Turnouts

unbuilt = { $this } is drawn without the parts of a turnout, as { $cause } ({ $code })
crowded-advice = remove the tracks that were laid there more than once
too-long-advice = split it into shorter tracks
no-common-toe-advice = give both paths the same first point
swapped-sides-advice = turn the branch's first control vector along the main path
too-short-advice = lengthen both paths, and shorten the tracks that follow them
crossed-advice = move the switch or the other track, so that they cross beyond the blades
unbuilt-advice = compare its paths with those of a switch that is built

## Names

no-stand = no track is named `{ $name }`, so the simulator leaves the train out
no-stand-advice = correct the name, or give it to the track on which the train is to stand
early-stand = this train comes before its track, { $that }, so the simulator leaves it out
early-stand-advice = move the trainset below the track and `FirstInit`
no-target = no track is named `{ $name }`, so this event cannot act on it
no-target-advice = correct the name, or give it to the track that the event is for
no-event = { $this } starts the event `{ $name }`, which is nowhere defined
no-event-advice = correct the name, add the event, or take it off the track
same-name = { $tracks } tracks are named { $this }; trainsets and events find only the last, { $that }
same-name-advice = give each track a name of its own, or `none`
