### What the operating system says in English. These are patterns, as in library.ftl.

system-error = { $what } (błąd systemu { $number })
system-no-file = nie ma takiego pliku ani folderu
system-no-windows-file = nie ma takiego pliku
system-no-windows-path = nie ma takiego folderu
system-denied = brak uprawnień
system-windows-denied = brak uprawnień
system-in-use = plik jest otwarty w innym programie
system-full = brak miejsca na dysku
system-windows-full = brak miejsca na dysku
