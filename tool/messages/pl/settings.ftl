### A scenery's settings, and the other small files beside it.

settings-are-from = ustawienia pochodzą z { $path }
settings-are-misnamed = plik { $misnamed } nie jest czytany; zmień jego nazwę na { $path }
speed-is-passed-over = { $place }: ta prędkość jest na razie pomijana: { $cause }
stretch-needs-one = odcinek musi mieć albo `gain`, albo `uneven`
route-needs-two = `route` to dwa miejsca, np. ["bridge_1", "0,450"]
route-takes-no-value = `route` nie łączy się tu z `uneven`; żeby nadać wartość jednej trasie, dopisz wiersz do `stretches`
wear-is-empty = tabela zużycia jest pusta; zacznij od tej, którą wypisuje `maszyna-track grade --print-wear`
waves-are-missing = pliku { $name } nie ma ani w folderze symulatora, ani w folderze scenerii
waves-are-passed-over = { $place }: `trackwaves` zostaje pominięte, tak jak w symulatorze: { $cause }

## Places that are stored

place-is-a-line = `{ $text }` wskaże inny tor, gdy tylko przesuną się wiersze; wpisz zamiast tego "{ $place }"
place-is-unknown = żaden zwykły tor ani rozjazd nie nazywa się `{ $text }`; podaj nazwę toru albo leżący na nim punkt X,Z
place-is-ambiguous = `{ $text }` oznacza { count-tracks }; podaj punkt na jednym z nich, np. "{ $point }" na pierwszym
place-is-off-track = punkt { $text } leży { $m } m od najbliższego toru; jeśli chodzi o ten tor, wpisz "{ $point }"

## Mistakes in TOML

word-is-misspelt = nieznana nazwa `{ $word }`; czy chodzi o `{ $nearest }`?
word-is-unknown = nieznana nazwa `{ $word }`; do wyboru są: { $known }
toml-twice = `{ $key }` podano dwa razy
toml-lacks-key = brakuje `{ $key }`
toml-expected-number = podaj liczbę, bez cudzysłowu
toml-expected-text = podaj tekst w cudzysłowie
toml-expected-path = ścieżka jest pusta
toml-expected-switch = podaj `true` albo `false`, bez cudzysłowu
toml-expected-list = podaj listę w nawiasach kwadratowych, nawet jeśli ma jedną pozycję
toml-expected-row = podaj wiersz w nawiasach klamrowych, z polami { $keys }
toml-decimal-comma = ułamki pisze się z kropką; wpisz { $whole }.{ $rest }
toml-backslash = w cudzysłowie `\` zaczyna znak specjalny; zapisz ścieżkę z `/` albo ujmij ją w apostrofy
toml-needs-quotes = wartość, która nie jest liczbą, ujmij w prosty cudzysłów: "{ $word }"
toml-unclosed-text = brakuje zamykającego cudzysłowu
toml-unclosed = ten nawias `{ $bracket }` nie został zamknięty
toml-lacks-comma = przed tym miejscem brakuje przecinka
toml-lacks-equals = wpisz `klucz = wartość` albo komentarz po `#`
toml-other = błąd w zapisie TOML: { $line }
