### What the operating system and the reader of TOML say in English. These are patterns, as in library.ftl.

system-error = { $what } (os error { $number })
system-no-file = No such file or directory
system-no-windows-file = The system cannot find the file specified.
system-no-windows-path = The system cannot find the path specified.
system-denied = Permission denied
system-windows-denied = Access is denied.
system-in-use = The process cannot access the file because it is being used by another process.
system-full = No space left on device
system-windows-full = There is not enough space on the disk.

toml-no-value = key with no value, expected `=`
toml-unquoted = string values must be quoted, expected literal string
toml-unclosed-list = unclosed array, expected `]`
toml-no-comma = missing comma between array elements, expected `,`
toml-missing-field = missing field `{ $name }`
toml-unknown-field = unknown field `{ $name }`, expected one of { $known }
toml-no-number = invalid type: string { $text }, expected f64
