### Writing a scenery's files, and taking a write back.

count-files = { $files } { $files ->
    [one] plik
    [few] pliki
   *[other] plików
}

## What was written

wrote-nothing = Niczego nie zapisano; --write zmienia scenerię, a --out FOLDER zapisuje kopie.
wrote-no-change = Żaden plik nie wymagał zmian.
wrote-in-place = Zmieniono { count-files }; `maszyna-track undo { $top }` cofa ten zapis.
wrote-files = Zapisano { count-files } w folderze { $folder }.

## Refusals

changed-meanwhile = plik { $path } zmienił się od wczytania, więc niczego nie zapisano; uruchom polecenie jeszcze raz
is-read-only = plik jest tylko do odczytu
list-was-edited = może tam być lista poprawiana ręcznie
file-is-outside-root = { $path } leży poza folderem scenerii { $root }, więc nie można go zapisać; podaj --root, który go obejmuje
link-leads-out = dowiązanie prowadzi stamtąd poza folder

## Copies

out-is-in-root = --out { $out } leży w folderze scenerii { $root }; wybierz folder poza nim albo podaj --write, żeby zmienić samą scenerię
would-touch-original = zmieniłoby to oryginalną scenerię
copy-holds-work = w { $path } są zmiany, których to polecenie nie wczytało, więc niczego nie zapisano; dodaj `--overlay { $out }`, żeby je zachować, albo wybierz inny folder
copy-is-stale = plik { $source } zmienił się, odkąd powstała jego kopia { $copy }, więc kopia zasłoniłaby tę zmianę; przenieś z niej własne poprawki, usuń ją i utwórz od nowa

## After a kill

write-was-undone = poprzedni zapis został przerwany; teraz go cofnięto
write-was-completed = poprzedni zapis został przerwany; teraz go dokończono
write-was-set-aside = poprzedni zapis został przerwany, a potem edytowano pliki; te zostają bez zmian, pozostałe wróciły do stanu sprzed zapisu, a obie wersje każdego są w { $folder }
write-is-stuck = poprzedni zapis, odnotowany w { $folder }, został przerwany i na razie nie da się go cofnąć: { $cause }
record-is-damaged = plik jest uszkodzony
record-is-newer = zapisała go nowsza wersja maszyna-track

## undo

nothing-to-undo = dla { $path } nie ma zapisu do cofnięcia
undo-meets-edit = w { $path }:{ $line } poprawiono ręcznie miejsce, które ten zapis zmienił
undo-lacks-entry = wpisu, który ten zapis zmienił w { $path }:{ $line }, już nie ma albo nie da się go odróżnić od innych
undo-lacks-file = nie ma już pliku { $path }
undo-refused = niczego nie cofnięto, bo { $cause }; plik sprzed zapisu to { $backup }. Wycofaj swoją zmianę i powtórz `undo` albo usuń { $folder }, żeby zostawić ten zapis
undone = Cofnięto `{ $command }` { in-files }.
undone-keeps-edits = Twoje późniejsze zmiany w { $path } zostały zachowane.
undone-left = { $left ->
    [0] Nie ma już wcześniejszych zapisów do cofnięcia.
    [one] Można cofnąć jeszcze 1 zapis.
    [few] Można cofnąć jeszcze { $left } zapisy.
   *[other] Można cofnąć jeszcze { $left } zapisów.
}
