## The command `view`

view-serving = strona pod tym adresem odświeża się po każdym zapisie; aby zakończyć, naciśnij tutaj Ctrl-C
view-no-browser = nie można uruchomić przeglądarki, więc otwórz adres samodzielnie: { $cause }
view-no-port = nie można nasłuchiwać na porcie { $port }: { $cause }
view-press-enter = naciśnij Enter, aby zamknąć

## Its answers to a browser

view-forbidden = Otwórz cały adres wypisany przez `maszyna-track view`. Za każdym razem jest on inny.
view-not-found = nie ma takiej strony
view-too-large = żądanie przekracza limit 1 MiB
view-malformed = żądanie jest błędne: { $cause }
view-too-many-values = naraz można wypróbować najwyżej { $most } wartości
view-bad-value = Nie wypróbowano `uneven { $value }`. W pliku { $cause }.
