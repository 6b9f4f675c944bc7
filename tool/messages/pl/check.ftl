### What `check` prints around its findings.

check-places = ({ $count } { $count ->
    [one] miejsce
    [few] miejsca
   *[other] miejsc
})
check-more = i jeszcze { $count }; wypisuje je --all
check-to-mend = Jak naprawić:
check-key = klucz
check-nothing = { checked }: nie ma nic do naprawy.
check-found = { checked }: { count-errors }, { count-warnings }.
checked = Sprawdzono { count-tracks } i { $spans } { $spans ->
    [one] przęsło
    [few] przęsła
   *[other] przęseł
} sieci { in-files }
check-accepted = Pominięto { $count } { $count ->
    [one] zaakceptowaną usterkę
    [few] zaakceptowane usterki
   *[other] zaakceptowanych usterek
}.
check-names-skipped = Brakuje dołączanych plików, więc nie sprawdzono nazw w eventach i składach.

## The file of --accepted

expected-key = { $place }: tu powinien być klucz w postaci, jaką wypisuje `check`, np. `warning kink 10,50`, albo komentarz po `#`
idle-key = { $place }: żadna usterka nie ma już tego klucza, więc wiersz można usunąć
shared-key = { $place }: ten klucz akceptuje kilka usterek naraz ({ $count }); usuń go, by je zobaczyć, i wpisz klucz każdej, którą akceptujesz
more-idle-keys = tego rodzaju
