### What `view` adds to the page.

## Saves

live-surveying = { busy-measuring }…
live-ended = The program has ended, so this page no longer follows the files. Start maszyna-track view again.
live-damaged =
    { $cause }
    The page keeps the last good state until the next save.
live-empty = { $place } is empty.
live-cut = { $place } looks cut off, as if it were still being written.
live-anyway = Show it as it is
live-unsurveyed = The map and the findings are not up to date: { $message }
changes-none = the findings are the same
changes-gone = { $count ->
    [one] { $count } finding is gone
   *[other] { $count } findings are gone
}
changes-new = { $count ->
    [one] { $count } new finding
   *[other] { $count } new findings
}
changes-new-hint = Each click goes to the next of them.

## Tried values

trial-bar = Try a value
trial-value = Value to try
trial-value-hint =
    Millimetres, as in the file.
    Plain track: overall;up;side;cross;dip
    One switch: overall;branch;up;side;branch up;branch side
trial-other = Value to compare with
trial-scope = Where to try it
trial-on-all = on all track
trial-on-route = on the route
trial-on-track = on the selected track
trial-try = Try
trial-compare = Compare with
trial-saved = as saved
trial-before = without this value
trial-switches = in switches
trial-all-of = { $count ->
    [one] on the only track
   *[other] on all { $count } tracks
}
trial-route-of = { $count ->
    [one] on a route of { $count } track
   *[other] on a route of { $count } tracks
}
trial-tracks = Tracks of the tried route ({ $total })
trial-named = on { $name }
trial-unnamed = on an unnamed track
trial-lost = on track that is not in the scenery
trial-swap = Swap the sides. The map, the chart and the findings follow the left one.
trial-remove = Stop trying this
trial-no-value = Type a value first, such as `18`.
trial-no-route = Mark a route first: click the map and press From, then click again and press To.
trial-no-track = Select a plain track or a switch first.
trial-again = The scenery was saved just now. Try again.
stretches-advice = To keep a tried value, put its line among the `stretches` of `NAME.track.toml`, and run `grade`.
stretches-left = { $count ->
    [one] No line can give this value to { $count } track.
   *[other] No line can give this value to { $count } tracks.
} Write the attribute into the scenery there.

## The ride

ride-view = 3D view of the track
ride-cameras = Camera
ride-camera-cab = Cab
ride-camera-outside = Outside
ride-camera-pantograph = Pantograph
ride-camera-trackside = Long lens
ride-camera-free = Free
ride-play = Ride
ride-stop = Stop
ride-play-back = Ride back
ride-play-title = Ride, or stop (Space)
ride-turn = Turn round
ride-turn-title = Face the other way (R)
ride-speed = Speed in km/h
ride-speed-line = line speed
ride-speed-title = From 1 to 400 km/h. Leave it empty for the speed of the line.
ride-throw = Throw switch
ride-throw-title = Throw the next switch at which the track divides (X)
ride-route = Ride the route
ride-route-title = Ride from the map’s From to its To
ride-mute = Mute
ride-mute-title = Turn the sound off, or on (M)
ride-help = Mouse and keys
ride-keys =
    Click a track on the map to ride from there.
    Click a switch in the picture to select it, and again to throw it.
    Drag, or use the arrows, to look around.
    The wheel, `+` and `-` zoom.
    Drag with the right button, or use `W` `A` `S` `D`, to move.
    `Space` rides and stops, and `R` turns round.
    `C` changes the camera, `X` throws the next switch, and `M` mutes.
ride-at = { $kmh } km/h
ride-at-guess = { $kmh } km/h (a guess)
ride-standing = Standing
ride-gap = Gap to the wire: { $mm } mm, at most { $widest } mm
ride-gap-none = No wire over the pantograph
ride-hole = It has run { $length } without a wire
ride-broken = A low wire has broken the pantograph
ride-ended = The track ends here.
ride-route-ready = The route is { $length } long, and its switches are set.
ride-route-none = There is no route between these points. Each must be near a track, and track must join them.
ride-route-turns = The route turns back here.
ride-route-ended = The route ends here.
ride-route-left = The ride leaves its route.
ride-thrown = { $name } now leads { $side ->
    [left] to the left
    [right] to the right
   *[straight] straight on
}.
ride-ahead = { $name }, { $distance } ahead,
ride-no-switch = The track does not divide anywhere ahead.
ride-click-again = Click the switch again to throw it.
ride-occupied = { $name } cannot be thrown under the vehicle.
ride-failed = The ride has stopped: { $reason }
ride-displaced = The vehicle’s track is gone. If a save brings it back, the vehicle returns to it.
ride-no-track = This scenery has no railway track to ride on.
ride-no-web-gl =
    The 3D view needs WebGL 2, which this browser does not offer. The map works without it.
    Turn on graphics acceleration in the browser’s settings, or try another browser.

    { $reason }
