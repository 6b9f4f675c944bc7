## The command `view`

view-serving = the page at this address follows every save; press Ctrl-C here to end
view-no-browser = cannot start a browser, so open the address yourself: { $cause }
view-no-port = cannot listen on port { $port }: { $cause }
view-press-enter = press Enter to close

## Its answers to a browser

view-forbidden = Open the whole address that `maszyna-track view` has printed. It is a new one each time.
view-not-found = there is no such page
view-too-large = the request is past the limit of 1 MiB
view-malformed = the request is malformed: { $cause }
view-too-many-values = at most { $most } values can be tried at once
view-bad-value = `uneven { $value }` was not tried. In a file, { $cause }.
