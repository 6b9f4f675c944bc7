### What the operating system and the reader of TOML say in English. These are patterns, as in library.ftl.

system-error = { $what } (błąd systemu { $number })
system-no-file = nie ma takiego pliku ani folderu
system-no-windows-file = nie ma takiego pliku
system-no-windows-path = nie ma takiego folderu
system-denied = brak uprawnień
system-windows-denied = brak uprawnień
system-in-use = plik jest otwarty w innym programie
system-full = brak miejsca na dysku
system-windows-full = brak miejsca na dysku

toml-no-value = po nazwie pola brakuje `=` i wartości
toml-unquoted = tekst musi stać w cudzysłowie
toml-unclosed-list = lista nie ma `]`
toml-no-comma = między elementami listy brakuje przecinka
toml-missing-field = brakuje pola `{ $name }`
toml-unknown-field = nieznane pole `{ $name }`; dozwolone są { $known }
toml-no-number = tu powinna być liczba bez cudzysłowu, a nie { $text }
