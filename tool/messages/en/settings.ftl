### A scenery's settings, and the other small files beside it.

settings-are-from = the settings are from { $path }
settings-are-misnamed = { $misnamed } is not read; rename it to { $path }
speed-is-passed-over = { $place }: this speed is left out for now: { $cause }
stretch-needs-one = a stretch needs either `gain` or `uneven`
route-needs-two = `route` takes two places, such as ["bridge_1", "0,450"]
route-takes-no-value = `route` does not go with `uneven` here; to give a way a value, add a row to `stretches`
wear-is-empty = the table of wear is empty; start from the one that `maszyna-track grade --print-wear` prints
waves-are-missing = { $name } is in neither the simulator's folder nor the scenery's
waves-are-passed-over = { $place }: `trackwaves` is passed over, as in the simulator: { $cause }

## Places that are stored

place-is-a-line = `{ $text }` would mean another track as soon as lines shift; write "{ $place }" instead
place-is-unknown = no plain track or switch is named `{ $text }`; give a track's name, or a point on it as X,Z
place-is-ambiguous = `{ $text }` means { count-tracks }; give a point on one of them, such as "{ $point }" on the first
place-is-off-track = { $text } lies { $m } m from the nearest track; if you mean that one, write "{ $point }"

## Mistakes in TOML

word-is-misspelt = `{ $word }` is not known here; did you mean `{ $nearest }`?
word-is-unknown = `{ $word }` is not known here; expected one of: { $known }
toml-twice = `{ $key }` is given twice
toml-lacks-key = `{ $key }` is missing
toml-expected-number = expected a number, without quotes
toml-expected-text = expected text in quotes
toml-expected-path = the path is empty
toml-expected-switch = expected `true` or `false`, without quotes
toml-expected-list = expected a list in square brackets, even of one item
toml-expected-row = expected a row in curly brackets, with { $keys }
toml-decimal-comma = decimals take a point; write { $whole }.{ $rest }
toml-backslash = in double quotes, `\` starts a special character; write the path with `/`, or in single quotes
toml-needs-quotes = a value that is no number goes in straight quotes: "{ $word }"
toml-unclosed-text = the closing quote is missing
toml-unclosed = this `{ $bracket }` is never closed
toml-lacks-comma = a comma is missing before this
toml-lacks-equals = expected `key = value`, or a comment after `#`
toml-other = this is not TOML: { $line }
