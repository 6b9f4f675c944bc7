### The library's phrases in Polish, by their codes. Their English stands in the library's source.

## Around another sentence

lib-loses-track = { $cause }; symulator gubi następny tor
lib-loses-tracks = { $cause }; symulator gubi { $count } { $count ->
    [one] następny tor
    [few] następne tory
   *[other] następnych torów
}
lib-left-out = tor zostaje pominięty: { $cause }
lib-include-skipped = plik `{ $word }` nie zostaje dołączony: { $cause }
lib-attribute-skipped = atrybut zostaje pominięty: { $cause }
lib-profile-unused = profil szyny nie zostaje użyty: { $cause }
lib-in-value = w wartości `{ $word }` { $cause }
lib-cannot-read = nie można odczytać { $path }: { $cause }
lib-at-line = wiersz { $line }: { $cause }
lib-at-place = { $place }: { $cause }
lib-both = { $first }; { $second }
lib-in-mm = { $clamped } mm
lib-only-counted = dalsze ostrzeżenia tego rodzaju są tylko liczone

## Advice

lib-advice = { $kind ->
    [missing-include] dodaj plik albo popraw jego nazwę; ścieżki liczą się od głównego folderu scenerii
    [unfinished-include] zakończ `include` słowem `end`, oddzielonym od ostatniego parametru
    [unfinished-entry] dopisz słowo kończące albo odtwórz resztę pliku
    [missing-value] dopisz wartość albo usuń słowo kluczowe
    [invalid-track] porównaj wpis z poprawnym, liczba po liczbie
    [swallowed-text] zamknij komentarz, cudzysłów lub wpis tam, gdzie miał się kończyć
    [unportable-text] zapisz to tak, jak oczekuje symulator: Windows-1250 lub UTF-8, CRLF lub LF, zwykłe spacje, słowa kluczowe bez cudzysłowów, `end` małymi literami, jeden plik w każdym `include`
    [bad-number] wpisz liczbę, z kropką dziesiętną
    [bad-uneven] wpisz milimetry od 0 do 100, ze znakiem `;` między polami i bez spacji, np. `uneven 18.5;22`
    [ignored-uneven] usuń je; zwykły tor i rozjazd przyjmują jedno `uneven`, a inne rodzaje żadnego
    [unknown-attribute] popraw pisownię, chyba że to atrybut nowszej wersji symulatora
    [unknown-word] popraw pisownię albo zrób z tekstu komentarz znakami `//`
    [unbalanced-origin] daj każdemu `origin` jedno `endorigin`
    [bad-rail-profile] dodaj lub popraw plik models/tory/railprofile_NAZWA.txt
    [random-set] aby pracować nad innym plikiem, wpisz go w zestawie jako pierwszy
    [bad-attribute] zapisz to na wzór `buckle 400;18;60;-1`, `cwr 22;1`, `blades 5.5 0.16` lub `timbermodel MODEL TEKSTURA`
    [ignored-attribute] usuń go; `buckle` i `cwr` są dla zwykłych torów, a `frogs`, `movablenose` i `blades` dla rozjazdów
    [bad-pieces] poprowadź odcinki od początku kierunku do jego końca, bez przerw większych niż 2 cm, albo je usuń
   *[late-config] przenieś blok `config` przed pierwszy tor
}

## Letters, comments and quotes

lib-utf-16 = plik jest zapisany w UTF-16, którego symulator nie czyta
lib-special-spaces = w pliku są twarde lub inne nietypowe spacje, pierwsza tutaj; symulator bierze je za litery
lib-lone-cr = wiersz kończy się samym CR, więc w symulatorze ten komentarz obejmuje też następne wiersze
lib-open-comment = ten komentarz nie ma `*/`, więc reszta pliku nie jest czytana
lib-open-quote = ten cudzysłów nie jest zamknięty; symulator gubi resztę pliku
lib-quote-over-tracks = ten cudzysłów obejmuje tory, które przez to nie są czytane
lib-invisible = jest tu niewidoczny znak { $name }, który symulator bierze za literę
lib-quoted-keyword = cudzysłów zachowuje wielkie litery, więc symulator nie rozpozna słowa kluczowego `{ $word }`

## Statements

lib-no-statement = `{ $word }` nie zaczyna żadnego wpisu; tekst aż do następnego zostaje pominięty
lib-no-node = `{ $word }` nie jest typem wpisu `node`; tekst aż do następnego wpisu zostaje pominięty
lib-lacks-value = po `{ $word }` brakuje wartości
lib-no-endorigin = `{ $word }` nie ma swojego `endorigin`, więc przesuwa wszystko, co stoi dalej
lib-no-origin = `{ $word }` nie ma swojego `origin`
lib-late-config = `{ $word }` dotyczy tylko dalszych torów; wcześniejsze zachowują poprzednią wartość
lib-over-tracks = `{ $word }` obejmuje tory, które przez to nie są czytane
lib-unclosed = { $what }, a `{ $word }` nie ma jeszcze swojego `{ $closer }`
lib-file-ends = plik się kończy
lib-statement-starts = zaczyna się następny wpis
lib-wire-too-far = przewód zostaje pominięty: współrzędna przekracza granicę { $limit } m

## Includes

lib-names-no-file = po `{ $word }` brakuje nazwy pliku
lib-no-end = `{ $word }` nie ma swojego `end`
lib-glued-end = `{ $word }` nie ma swojego `end`: to słowo jest sklejone z ostatnim parametrem
lib-upper-case-end = symulator kończy `include` tylko na `end` pisanym małymi literami, a nie na `{ $word }`
lib-no-random-set = symulator nie obsługuje w scenerii zestawów losowych: szuka pliku o nazwie `{ $word }` i niczego nie dołącza
lib-one-of-set = z tego zestawu losowego czytany jest tylko { $name }, a tory są też w { $other }
lib-open-set = ten zestaw losowy nie ma `]`
lib-absolute-path = `{ $word }` to ścieżka bezwzględna, a symulator szuka plików tylko od głównego folderu scenerii
lib-include-cycle = pętla dołączeń: { $path } dołącza sam siebie bez końca
lib-includes-too-deep = zagnieżdżenie `include` przekracza granicę { $limit }
lib-long-parameters = parametry `include` przekraczają łącznie granicę { $limit } B

## Files

lib-no-file = nie ma takiego pliku
lib-no-scenery = nie podano pliku scenerii
lib-is-folder = to folder
lib-no-folder = { $role } { $path } nie jest folderem
lib-root = główny folder scenerii
lib-overlay = nakładka
lib-is-device = { $path } to urządzenie lub potok, a nie zwykły plik
lib-file-too-large = { $path } ma { $bytes } B, a granica dla takiego pliku to { $limit } MiB
lib-bad-edits = zmiany w { $path } nakładają się albo wychodzą poza plik
lib-no-memory = na tę scenerię brakuje pamięci
lib-scenery-too-large = sceneria przekracza granicę { $limit } { $what }
lib-of-memory = bajtów pamięci
lib-of-names = różnych nazw plików
lib-of-includes = dołączeń
lib-of-text = bajtów tekstu wraz z dołączanymi plikami
lib-of-words = słów wraz z dołączanymi plikami
lib-of-tracks = torów

## Tracks

lib-bad-start = tor zostaje pominięty: wpis nie zaczyna się od `node MAX MIN NAZWA track`
lib-cut-short = jego wpis kończy się, zanim padną wszystkie liczby
lib-no-kind = `{ $word }` nie jest rodzajem toru
lib-no-endtrack = tor nie ma `endtrack`
lib-unknown-attribute = `{ $word }` nie jest znanym atrybutem toru i zostaje pominięte
lib-given-again = `{ $word }` pojawia się ponownie i zastępuje wcześniejszą wartość
lib-no-effect = `{ $word }` nie działa na ten rodzaj toru
lib-space-ends-value = `{ $word }` zostaje pominięte: wartość kończy się na poprzedzającej spacji
lib-glued-value = symulator bierze całe `{ $word }` za wartość `{ $keyword }`: wstaw po wartości spację
lib-buckle-too-long = `buckle` nie zostaje użyte: potrzebuje { $needed } m toru, a ten ma { $length } m
lib-pieces-unused = `pieces{ $path }` nie zostaje użyte: { $cause }
lib-one-curve = { $cause }, więc kierunek jest jedną krzywą
lib-one-path = ten tor ma tylko jeden kierunek
lib-first-piece = odcinek 1 zaczyna się { $gap } m od początku kierunku
lib-last-piece = odcinek { $piece } kończy się { $gap } m od końca kierunku
lib-next-piece = odcinek { $piece } zaczyna się { $gap } m od końca odcinka { $before }
lib-many-pieces = kierunek ma { $count } { $count ->
    [one] odcinek
    [few] odcinki
   *[other] odcinków
}, a granica to { $limit }
lib-long-timber-name = nazwa w `timbermodel` przekracza granicę { $limit } B
lib-empty-timber-name = nazwa w `timbermodel` jest pusta albo zawiera znak NUL
lib-track-needs = tor wymaga { $number } { $what }, a granica to { $limit }
lib-of-sleepers = podkładów
lib-of-vertices = wierzchołków
lib-short-step = rozstaw podkładów to { $value } m, a musi przekraczać 0.01 m
lib-many-spans = łuki wymagają ponad { $limit } odcinków; zbyt wielu z nich brakuje wektora kontrolnego
lib-network-full = liczba torów osiągnęła granicę { $limit }
lib-fine-track = przy tej dokładności tor nr { $index } wymaga { $vertices } wierzchołków, a granica to { $limit }
lib-fine-plan = przy tej dokładności tor nr { $index } podnosi liczbę przekrojów ponad granicę { $limit }
lib-crowded-ends = liczba końców torów w punkcie x = { $x }, z = { $z } przekracza { $limit }

## Numbers and fields

lib-read-as-zero = `{ $word }` nie jest liczbą i zostaje odczytane jako 0
lib-decimal-comma = `{ $word }` ma przecinek zamiast kropki i zostaje odczytane jako { $value }
lib-read-as = `{ $word }` zostaje odczytane jako { $value }
lib-no-size = `{ $word }` nie jest wymiarem i zostaje odczytane jako 0
lib-field-no-number = pole { $field } nie jest liczbą i zostaje pominięte
lib-field-comma = pole { $field } jest czytane tylko do przecinka: ułamki pisze się z kropką, a pola dzieli średnikiem
lib-field-trailing-text = tekst po liczbie w polu { $field } zostaje pominięty
lib-field-clamped = pole { $field } zostaje przycięte do zakresu od { $least } do { $most }
lib-extra-fields = pola za ostatnim znanym zostają pominięte

## Rail profiles

lib-no-profile = nie ma pliku z profilem szyny `{ $word }`, więc obowiązuje domyślny
lib-profile-word = `{ $word }` nie jest liczbą
lib-profile-numbers = plik ma { $count } { $count ->
    [one] liczbę
    [few] liczby
   *[other] liczb
}, a na każdy punkt potrzeba pięciu
lib-profile-too-large = profil szyny ma { $count } { $count ->
    [one] punkt
    [few] punkty
   *[other] punktów
}, a granica to { $limit } na każdą połowę
lib-profile-too-small = profil szyny ma { $count } { $count ->
    [one] punkt
    [few] punkty
   *[other] punktów
}; potrzeba co najmniej dwóch na szynę i tylu samo na ostrze iglicy

## A table of waves

lib-waves-too-large = tabela fal przekracza granicę { $limit } B
lib-wave-line = tu powinno być `set NAZWA KĄT` albo `DŁUGOŚĆ WAGA` jednej fali
lib-set-start = zestaw zaczyna się od `set NAZWA KĄT`
lib-unknown-set = nie ma zestawu `{ $name }`; zestawy to { $known }
lib-set-twice = zestaw { $name } podano dwa razy
lib-empty-set = zestaw { $name } nie ma żadnej fali; aby go wyłączyć, podaj jedną o wadze 0
lib-missing-set = brakuje zestawu { $name }
lib-early-wave = fala stoi przed pierwszym `set NAZWA KĄT`
lib-many-waves = największa liczba fal w zestawie to { $limit }, a ta jest o jedną za dużo
lib-short-wave = fala jest krótsza niż { $limit } m, a takiej nie oddadzą przekroje co 2 m
lib-wave-comma = { $what } to { $value }; wpisz kropkę dziesiętną zamiast przecinka
lib-wave-word = { $what } to { $value }, a to nie jest liczba
lib-wave-angle = kąt w radianach
lib-wave-length = długość w metrach
lib-wave-weight = waga

## Why a turnout cannot be built

lib-crowded = leży w stosie torów: jest ich ponad { $square } w kwadracie 64 m albo dotyka go ponad { $touching }
lib-too-long = ma ponad { $limit } m długości
lib-no-common-toe = jego dwa kierunki nie mają wspólnego początku
lib-paths-swap-sides = jego kierunek zwrotny odchodzi w jedną stronę, a kończy się po drugiej
lib-too-short = kończy się, zanim kierunki rozejdą się na tyle, by zmieścić iglicę
lib-crossed-at-blades = inna szyna przecina miejsce, w którym porusza się iglica

## A value out of its range

lib-not-finite = { $what } to { $value }, a nie skończona liczba
lib-past-limit = { $what } to { $value }, a granica to { $limit }
lib-outside = { $what } to { $value }, poza zakresem od { $least } do { $most }
lib-coordinate = współrzędna
lib-control-vector = wektor kontrolny
lib-roll = przechyłka
lib-radius = promień
lib-path-length = długość toru
lib-width = szerokość
lib-ballast-height = wysokość podsypki
lib-ballast-shoulder = szerokość podsypki poza szyną
lib-ballast-slope = szerokość skarpy podsypki
lib-joint-spacing = odstęp styków
lib-texture-length = długość tekstury
lib-sleeper-step = rozstaw podkładów
lib-sleeper-offset = przesunięcie podkładów
lib-uneven-field = pole w `uneven`
lib-fidelity = wartość `splinefidelity`
lib-profile-number = liczba w profilu szyny

## The operating system

lib-system = { $kind ->
    [NotFound] nie ma takiego pliku ani folderu
    [PermissionDenied] brak uprawnień
    [ResourceBusy] plik jest otwarty w innym programie
    [StorageFull] brak miejsca na dysku
    [ReadOnlyFilesystem] dysk jest tylko do odczytu
    [IsADirectory] to folder
    [NotADirectory] część tej ścieżki nie jest folderem
    [AlreadyExists] taki plik lub folder już istnieje
    [InvalidFilename] niedozwolona lub zbyt długa nazwa pliku
    [AddrInUse] ten port jest już zajęty
   *[other] { $text }
}
