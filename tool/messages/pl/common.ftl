### What several commands say.

## Labels

label-error = błąd
label-warning = ostrzeżenie
label-note = uwaga

## Work in progress

busy-reading = Wczytywanie
busy-checking = Sprawdzanie
busy-mending = Naprawianie
busy-grading = Dobieranie wartości
busy-measuring = Pomiar
busy-exporting = Eksport

## Parts of sentences

count-tracks = { $tracks } { $tracks ->
    [one] tor
    [few] tory
   *[other] torów
}
count-errors = { $errors } { $errors ->
    [one] błąd
    [few] błędy
   *[other] błędów
}
count-warnings = { $warnings } { $warnings ->
    [one] ostrzeżenie
    [few] ostrzeżenia
   *[other] ostrzeżeń
}
in-files = w { $files } { $files ->
    [one] pliku
   *[other] plikach
}
# It always follows "przy".
speed = { $is_guess ->
    [true] założonych { $kmh }
   *[false] { $kmh }
} km/h
about = { $subject }: { $cause }
times = ({ $count } razy)

## What was written

wrote-page = Zapisano { $path }: { count-errors } i { count-warnings }.
wrote-model = Zapisano { count-tracks } w pliku { $path }.

## Warnings

and-more = i jeszcze { $count } { $what }
more-alike = tego rodzaju
more-of-kind = z kodem { $code }; wypisuje je `maszyna-track check`
more-left-out = z pominiętych torów
more-unbuilt = tego rodzaju; wypisuje je `maszyna-track check --turnouts`
drawn-without-turnouts = tor jest rysowany jak bez --turnouts, bo { $cause }
no-track-found = nie znaleziono żadnego toru; czy to główny plik scenerii?
idle-overlay = --overlay nic nie zmienia, bo nie ma tam kopii żadnego pliku scenerii
idle-uneven = --uneven nic nie zmienia, bo żadnemu zwykłemu torowi nie brakuje wartości
idle-uneven-switch = --uneven-switch nic nie zmienia, bo żadnemu rozjazdowi nie brakuje wartości
suggest-root = dołączanych plików szukano w { $root }; może potrzebujesz `--root { $folder }`

## Values on the command line

expected-number = podaj liczbę od { $least } do { $most }, z kropką dziesiętną
expected-uneven = podaj milimetry od 0 do { $most }, z kropką dziesiętną i znakiem `;` między polami
expected-step = podaj liczbę metrów, co najmniej 0.001
expected-point = podaj X,Z w metrach, np. -107,2300
expected-places = podaj dwa miejsca, każde jako X,Z albo tor: NAZWA lub PLIK:WIERSZ
overlay-is-no-folder = --overlay { $folder } nie jest folderem

## Places and routes

or-a-point = { $cause }; punkt podaje się jako X,Z
several-tracks = `{ $text }` oznacza { count-tracks }, pierwszy w { $first }, a następny w { $next }; wskaż jeden jako PLIK:WIERSZ albo podaj punkt X,Z
included-again = `{ $text }` oznacza { count-tracks }, bo ten plik jest dołączany kilka razy; podaj punkt X,Z
none-is-no-name = `none` oznacza tor bez nazwy; taki tor wskaż jako PLIK:WIERSZ
no-track-named = żaden zwykły tor ani rozjazd nie nazywa się `{ $wanted }`
no-track-at = w `{ $wanted }` nie ma zwykłego toru ani rozjazdu
no-such-place = `{ $wanted }` nie jest nazwą toru ani miejscem w pliku scenerii
no-track-near = w promieniu { $reach } m od { $x },{ $z } nie ma żadnego toru
route-is-empty = trasa kończy się tam, gdzie się zaczyna
no-route = żaden tor nie prowadzi z jednego końca do drugiego; `maszyna-track check` znajduje końce, które prawie się stykają

## Limits

too-much-track = sceneria ma { $km } km torów, a granica to { $limit } km
too-much-to-grade = tory przekraczają łącznie granicę { $limit } km
crowded-wires = liczba przęseł sieci wokół { $x },{ $z } przekracza granicę { $limit }

## Files

cannot-read = nie można odczytać { $path }: { $cause }
expected-small-file = to musi być zwykły plik, najwyżej 16 MiB
cannot-write = nie można zapisać { $path }: { $cause }
cannot-print = nie można wypisać wyniku: { $cause }
cannot-start = nie można zacząć pracy: { $cause }
choose-another-name = { cannot-write }; wybierz inną nazwę
not-to-stdout = tego wyniku nie da się wypisać na standardowe wyjście
is-scenery-file = to plik scenerii
is-input = polecenie czyta ten plik
looks-like-scenery = wygląda na plik scenerii
is-no-file = jest tam już coś, co nie jest plikiem
names-folder = to nazwa folderu
only-format = jedyny format to .{ $extension }
nothing-to-export = sceneria nie ma widocznych torów kolejowych
nothing-in-radius = w promieniu { $radius } m od --origin nie ma widocznego toru
model-too-large = model przekracza 4 GiB, które mieści plik glTF; wybierz część opcjami --origin i --radius
