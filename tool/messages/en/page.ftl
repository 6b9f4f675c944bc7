### The page of `report` and `view`. Its texts may refer to those of common.ftl.

## The head

title = { $name }: track report
loading = Reading the scenery…
language = Language
large-map = Large map
large-map-hint = Let the map and the 3D view change places
tracks = { count-tracks }
count-error = { count-errors }
count-warning = { count-warnings }
lengths = { $all }, { $uneven } of it uneven
lengths-even = { $all }, none of it uneven
copy = Copy
copied = Copied
copy-by-hand = Press Ctrl+C
copy-of = Reads { $copy } in place of { $original }
copy-advice = A file that has a copy in an `--overlay` is not read. Edit the copy, or delete it.

## The map

map = Map of the tracks
help = Click a track for its values and chart, or any point for its X,Z.
help-keys = Keys on the map: arrows pan, + and - zoom, 0 shows all, Enter picks the centre, 1 to 5 choose the colouring.
zoom-in = Zoom in (+)
zoom-out = Zoom out (-)
all = All
all-hint = Show everything (0)
turn = Turn
turn-hint = Turn the map by a quarter, or back (t)
from = From
from-hint = Start the route here
to = To
to-hint = End the route here
clear-route = Clear the route
and-more = and { $count } more

## Colourings and the legend

colour-by = Colour by
colouring-value = Value
colouring-class = Class
colouring-speed = Speed
colouring-pantograph = Pantograph
colouring-comfort = Comfort
legend-value = Largest field of `uneven`, mm
legend-class = Id-14 class at the speed
legend-speed = Speed, km/h
legend-pantograph = Margin to a { $gap } mm gap
legend-comfort = Shaking of the cab, RMS in m/s²
legend-error = { label-error }
legend-warning = { label-warning }
legend-switch = switch, from close up
band-up-to = up to { $to }
band-between = over { $from }, to { $to }
band-over = over { $from }
band-up-to-mm = up to { $to } mm
band-over-mm = over { $from } mm
band-no-margin = none: loses current
class-A = A, good
class-B = B, fair
class-C = C, within the limit
class-beyond = beyond the limit
buckled = buckled
even = even
unmeasured = not measured
guess = a guess
no-wire = no wire
places = { $count ->
    [one] { $count } place
   *[other] { $count } places
}

## The selected track

selected-track = Selected track
previous = Previous track of the line ([)
next = Next track of the line (])
close = Close (Esc)
paths = Path
path = Path { $ends }
twins = In the same place lies:
kind-plain = plain track
kind-switch = switch
kind-turntable = turntable
unnamed = unnamed { $kind }
at-line = line { $line }
fact-source = Source
fact-track = Track
fact-speed = Speed
fact-value = Value
fact-in-effect = In effect, mm
fact-buckle = Buckle
fact-class = Class
fact-index-j = Index J
fact-all-allow = All figures allow
fact-pantograph = Pantograph
fact-comfort = Comfort
no-value = none
all-allow = { $kmh } km/h
no-speed = less than 20 km/h
amounts-none = none, the track is even
comfort = the cab shakes by { $rms } m/s² (RMS)
amounts-switch = vertical { $up }, sideways { $side }
amounts-dips = vertical { $up }, sideways { $side }, cross level { $cross }, dips { $dip }
amounts-no-dips = vertical { $up }, sideways { $side }, cross level { $cross }, no dips
allows = allows { $kmh } km/h
allows-none = too rough for any speed
over-limit = { $value }, over its limit
loss = { $kind ->
    [step] a step in the wire opens a gap of { $mm } mm
    [hole] no wire for { $length }
    [stray] the wire strays off the pantograph for { $length }
    [stray-gap] a wire that strays aside opens a gap of { $mm } mm
    [broken] a low wire breaks the pantograph
   *[gap] gap of { $mm } mm
}
loss-cut = { $loss }, and the current is cut for { $seconds } s
loss-broken = breaks
no-gap = no gap
keeps-wire = keeps the wire up to { $kmh } km/h
keeps-wire-always = keeps the wire at any speed
buckle-right = { $mm } mm to the right, { $centre } m from p1; lobe of { $lobe } m
buckle-left = { $mm } mm to the left, { $centre } m from p1; lobe of { $lobe } m

## The chart

chart-caption = Recording car, mm:
chart-left = left rail
chart-right = right rail
chart-limits = Id-14 limits at { $kmh } km/h
chart-label = Chart of the recording car. Peaks: { $peaks }
chart-scale = scale ±{ $mm }
chart-limit = limit { $range }
chart-peak = peak { $mm }
parameter-vertical = Vertical
parameter-horizontal = Horizontal
parameter-twist = Twist
parameter-gauge = Gauge
parameter-level = Level
parameter-gradient = Gradient

## The lists

findings = Findings
nothing-to-mend = Nothing to mend.
no-tracks = No railway track was found. Is this the right file? If its tracks are in included files, check `--root`.
times = { $count ->
    [one] once
   *[other] { $count } times
}
show-more = Show more ({ $count } left)
buckles = Buckles
roughest = Roughest for their speed
roughness = vertical { $peak } mm, limit { $limit } at { $kmh } km/h
by-nature = The simulator’s waves move each rail on its own, so uneven track passes the limits on the gauge and its gradient by its nature. No train feels that: the chart shows both in grey, and no class or speed counts them.
margins = Least pantograph margins
margin = margin of { $mm } mm at { $kmh } km/h
no-margin = no margin: { $loss } at { $kmh } km/h

## The search

search = Search
search-hint = Find a name, FILE:LINE or X,Z
go-to = Go to { $point }
wire = wire
no-match = Nothing matches.
