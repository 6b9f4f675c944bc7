### What reaches the program as an English string: the reader's warnings with their advice, and errors.
###
### Each English text is a pattern, on one line and with no selector. The first that fits is taken.
### $cause, $rest and $what are looked up in turn; $count is a whole number.

## Around another sentence

lib-loses-track = { $cause }; the simulator loses the track after it
lib-loses-tracks = { $cause }; the simulator loses the { $count } tracks after it
lib-left-out = the track is left out: { $cause }
lib-include-skipped = the include `{ $word }` is skipped: { $cause }
lib-attribute-skipped = the attribute is skipped: { $cause }
lib-profile-unused = the rail profile is not used: { $cause }
lib-in-value = in the value `{ $word }`, { $cause }
lib-cannot-read = cannot read { $path }: { $cause }
lib-at-line = line { $line }: { $cause }
lib-only-counted = further warnings of this kind are only counted

## Advice

lib-missing-include-advice = add the file or correct its name; names are relative to the scenery root
lib-unfinished-include-advice = close the include with `end`, set apart from the last parameter
lib-unfinished-entry-advice = add the closing word, or restore the rest of the file
lib-missing-value-advice = add the value, or remove the keyword
lib-invalid-track-advice = compare the entry with a sound one, number by number
lib-swallowed-text-advice = close the comment, quote or statement where it was meant to end
lib-unportable-text-advice = write it as the simulator expects: Windows-1250 or UTF-8, CRLF or LF, plain spaces, keywords without quotes, `end` in lower case, one file for each include
lib-bad-number-advice = write a number, with a point before its decimals
lib-bad-uneven-advice = write millimetres from 0 to 100, with `;` between fields and no spaces, as in `uneven 18.5;22`
lib-ignored-uneven-advice = remove it; a plain track or a switch takes one `uneven`, other kinds none
lib-unknown-attribute-advice = correct the spelling, unless it is an attribute of a newer simulator
lib-unknown-word-advice = correct the spelling, or make the text a comment with `//`
lib-unbalanced-origin-advice = give each `origin` one `endorigin`
lib-bad-rail-profile-advice = add or correct models/tory/railprofile_NAME.txt
lib-random-set-advice = to work on another member, put it first in the set
lib-bad-attribute-advice = write it as in `buckle 400;18;60;-1`, `cwr 22;1`, `blades 5.5 0.16` or `timbermodel MODEL SKIN`
lib-ignored-attribute-advice = remove it; `buckle` and `cwr` are for plain track, and `frogs`, `movablenose` and `blades` for switches
lib-bad-pieces-advice = make the pieces lead from the path's start to its end with no gap over 2 cm, or remove them
lib-late-config-advice = move the `config` block before the first track

## Letters, comments and quotes

lib-utf-16 = the file is in UTF-16, which the simulator cannot read
lib-special-spaces = the file has non-breaking or other special spaces, the first here; the simulator takes them for letters
lib-lone-cr = the line ends with CR alone, so in the simulator this comment runs on over the next lines
lib-open-comment = this comment has no `*/`, so the rest of the file is not read
lib-open-quote = this quote is never closed; the simulator loses the rest of the file
lib-quote-over-tracks = this quote runs on over tracks, which are not read
lib-invisible = there is an invisible { $name } here, which the simulator takes for a letter
lib-quoted-keyword = quotes keep their capitals, so the simulator does not know the keyword `{ $word }`

## Statements

lib-no-statement = `{ $word }` starts no statement; the text up to the next one is skipped
lib-no-node = `{ $word }` is no type of node; the text up to the next statement is skipped
lib-lacks-value = `{ $word }` lacks a value
lib-no-endorigin = `{ $word }` has no `endorigin`, so it moves everything after it
lib-no-origin = `{ $word }` has no `origin`
lib-late-config = `{ $word }` holds only for the tracks after it; those before it keep the earlier value
lib-over-tracks = `{ $word }` runs on over tracks, which are not read
lib-unclosed = { $what } before `{ $word }` has its `{ $closer }`
lib-file-ends = the file ends
lib-statement-starts = the next statement starts
lib-wire-too-far = the wire is left out: a coordinate is past the limit of { $limit } m

## Includes

lib-names-no-file = `{ $word }` names no file
lib-no-end = `{ $word }` has no `end`
lib-glued-end = it is glued to the last parameter
lib-upper-case-end = the simulator ends an include only at `end` in lower case, not at `{ $word }`
lib-no-random-set = the simulator takes no random set in a scenery: it looks for a file named `{ $word }`, and includes nothing
lib-one-of-set = of this random set only { $name } is read, but { $other } has tracks too
lib-open-set = this random set has no `]`
lib-absolute-path = `{ $word }` is an absolute path, but the simulator looks only from the scenery root
lib-include-cycle = include cycle: { $path } includes itself without end
lib-includes-too-deep = includes are nested deeper than the limit of { $limit }
lib-long-parameters = the include's parameters come to more than the limit of { $limit } bytes

## Files

lib-no-file = there is no such file
lib-no-scenery = no scenery file was given
lib-is-folder = it is a folder
lib-root-is-no-folder = the scenery root { $path } is not a folder
lib-is-device = { $path } is a device or a pipe, not a regular file
lib-file-too-large = { $path } has { $bytes } bytes, past the limit of { $limit } MiB for such a file
lib-bad-edits = the edits of { $path } overlap or lie outside it
lib-no-memory = there is not enough memory for the scenery
lib-scenery-too-large = the scenery is past the limit of { $limit } { $what }
lib-of-memory = bytes of memory
lib-of-names = different file names
lib-of-includes = includes
lib-of-text = bytes of text with its includes expanded
lib-of-words = words with its includes expanded
lib-of-tracks = tracks

## Tracks

lib-bad-start = a track is left out: this does not start as `node MAX MIN NAME track`
lib-cut-short = its entry ends before all its numbers are given
lib-no-kind = `{ $word }` is no kind of track
lib-no-endtrack = the track has no `endtrack`
lib-unknown-attribute = `{ $word }` is no known attribute of a track, and is skipped
lib-given-again = `{ $word }` is given again, and replaces the earlier value
lib-no-effect = `{ $word }` has no effect on this kind of track
lib-space-ends-value = `{ $word }` is skipped: a space ends the value before it
lib-glued-value = the simulator takes all of `{ $word }` for the value of `{ $keyword }`: put a space after the value
lib-buckle-too-long = `buckle` is not used: it needs { $needed } m of track, and this has { $length } m
lib-pieces-unused = `pieces{ $path }` is not used: { $cause }
lib-one-curve = { $cause }, so the path is one curve
lib-one-path = the track has only one path
lib-first-piece = piece 1 starts { $gap } m from the path's start
lib-last-piece = piece { $piece } ends { $gap } m from the path's end
lib-next-piece = piece { $piece } starts { $gap } m from the end of piece { $before }
lib-many-pieces = a path has { $count } pieces, past the limit of { $limit }
lib-long-timber-name = a name of the timbers is longer than the limit of { $limit } bytes
lib-empty-timber-name = a name of the timbers is empty or holds a NUL
lib-track-needs = the track needs { $number } { $what }, past the limit of { $limit }
lib-of-sleepers = sleepers
lib-of-vertices = vertices
lib-short-step = the sleepers' step is { $value } m; it must be over 0.01 m
lib-many-spans = the network's curves need more than { $limit } spans; too many lack a control vector
lib-crowded-ends = more than { $limit } track ends lie at x = { $x }, z = { $z }

## Numbers and fields

lib-read-as-zero = `{ $word }` is not a number, and is read as 0
lib-decimal-comma = `{ $word }` has a decimal comma, and is read as { $value }
lib-read-as = `{ $word }` is read as { $value }
lib-no-size = `{ $word }` is no size, and is read as 0
lib-field-no-number = field { $field } is not a number and is left out
lib-field-comma = field { $field } is read only up to its comma
lib-field-comma-advice = decimals take a point, fields a semicolon
lib-field-trailing-text = the text after the number in field { $field } is ignored
lib-field-clamped = field { $field } is clamped to the range { $least } to { $most }
lib-extra-fields = the fields past the last known one are ignored

## Rail profiles

lib-no-profile = there is no file for the rail profile `{ $word }`, so the default is used
lib-profile-word = `{ $word }` is not a number
lib-profile-numbers = there are { $count } numbers, but each point takes five
lib-profile-too-large = the rail profile has { $count } points, past the limit of { $limit } for each half
lib-profile-too-small = the rail profile has { $count } points; it needs two or more for the rail, and as many for the blade's tip

## A table of waves

lib-waves-too-large = the table of waves is past the limit of { $limit } bytes
lib-wave-line = a line is either `set NAME ANGLE` or a wave's `LENGTH WEIGHT`
lib-set-start = a set starts with `set NAME ANGLE`
lib-unknown-set = there is no set { $name }; the sets are { $known }
lib-set-twice = the set { $name } is given twice
lib-empty-set = the set { $name } has no wave; to silence it, give one of weight 0
lib-missing-set = the set { $name } is missing
lib-early-wave = a wave comes before the first `set NAME ANGLE`
lib-many-waves = a set may have { $limit } waves, and this is one more
lib-short-wave = the wave is shorter than { $limit } m, which rings 2 m apart cannot follow
lib-wave-comma = { $what } is { $value }; write a decimal point, not a comma
lib-wave-word = { $what } is { $value }, which is no number
lib-wave-angle = the angle in radians
lib-wave-length = the length in metres
lib-wave-weight = the weight

## Why a turnout cannot be built

lib-crowded = it lies in a heap: over { $square } tracks in a square of 64 m, or over { $touching } that touch it
lib-too-long = it is longer than { $limit } m
lib-no-common-toe = its two paths do not start at one toe
lib-swapped-sides = its branch leaves to one side, and ends on the other
lib-too-short = it ends before its paths are far enough apart for a blade
lib-crossed = another rail crosses where a blade must move

## Limits of the commands

lib-too-much-track = the scenery has { $km } km of track, past the limit of { $limit } km
lib-too-much-to-grade = the tracks are past the limit of { $limit } km in all
lib-crowded-wires = the spans of wire around { $x },{ $z } are past the limit of { $limit }
lib-model-too-large = the model is past the 4 GiB that a glTF file holds; take a part with --origin and --radius
lib-bad-wear = wear goes from 0 to 1, but this is { $value }

## A value out of its range

lib-not-finite = { $what } is { $value }, not a finite number
lib-past-limit = { $what } is { $value }, past the limit of { $limit }
lib-outside = { $what } is { $value }, outside { $least } to { $most }
lib-coordinate = a coordinate
lib-control-vector = a control vector
lib-roll = a roll
lib-radius = the radius
lib-path-length = the length of a path
lib-width = the width
lib-ballast-height = the ballast's height
lib-ballast-shoulder = the ballast's shoulder
lib-ballast-slope = the ballast's slope
lib-joint-spacing = the joint spacing
lib-texture-length = the texture length
lib-sleeper-step = the sleepers' step
lib-sleeper-offset = an offset of the sleepers
lib-profile-number = a number of the rail profile

## Two sentences in one, or a place and a sentence

lib-colon = { $cause }: { $rest }
lib-semicolon = { $cause }; { $rest }
