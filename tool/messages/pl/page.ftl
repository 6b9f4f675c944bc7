### The page of `report` and `view`. Its texts may refer to those of common.ftl.

## The head

title = { $name }: raport o torach
loading = Wczytywanie scenerii…
language = Język
large-map = Duża mapa
large-map-hint = Zamień miejscami mapę i widok 3D
tracks = { count-tracks }
count-error = { count-errors }
count-warning = { count-warnings }
lengths = { $all }, w tym { $uneven } z nierównościami
lengths-even = { $all }, bez nierówności
copy = Kopiuj
copied = Skopiowano
copy-by-hand = Naciśnij Ctrl+C
copy-of = Strona czyta { $copy } zamiast { $original }
copy-advice = Plik, który ma kopię w folderze `--overlay`, nie jest czytany. Edytuj kopię albo ją usuń.

## The map

map = Mapa torów
help = Kliknij tor, aby zobaczyć jego wartości i wykres, albo dowolny punkt, aby poznać jego X,Z.
help-keys = Klawisze na mapie: strzałki ją przesuwają, + i - zmieniają skalę, 0 pokazuje całość, Enter wybiera punkt na środku, a cyfry od 1 do 5 zmieniają kolorowanie.
zoom-in = Przybliż (+)
zoom-out = Oddal (-)
all = Całość
all-hint = Pokaż wszystko (0)
turn = Obróć
turn-hint = Obróć mapę o ćwierć obrotu albo z powrotem (t)
from = Od
from-hint = Zacznij trasę tutaj
to = Do
to-hint = Zakończ trasę tutaj
clear-route = Usuń trasę
and-more = i jeszcze { $count }

## Colourings and the legend

colour-by = Kolorowanie
colouring-value = Wartość
colouring-class = Klasa
colouring-speed = Prędkość
colouring-pantograph = Pantograf
colouring-comfort = Komfort
legend-value = Największe pole `uneven`, mm
legend-class = Klasa Id-14 przy prędkości toru
legend-speed = Prędkość, km/h
legend-pantograph = Zapas do przerwy { $gap } mm
legend-comfort = Drgania kabiny, RMS w m/s²
legend-error = { label-error }
legend-warning = { label-warning }
legend-switch = rozjazd (po przybliżeniu)
band-up-to = do { $to }
band-between = ponad { $from }, do { $to }
band-over = ponad { $from }
band-up-to-mm = do { $to } mm
band-over-mm = ponad { $from } mm
band-no-margin = brak: prąd zanika
class-A = A, stan dobry
class-B = B, stan przeciętny
class-C = C, stan dopuszczalny
class-beyond = poza klasami
buckled = tor wyboczony
even = tor równy
unmeasured = bez pomiaru
guess = wartość założona
no-wire = bez sieci
places = { $count ->
    [one] { $count } miejsce
    [few] { $count } miejsca
   *[other] { $count } miejsc
}

## The selected track

selected-track = Wybrany tor
previous = Poprzedni tor w ciągu ([)
next = Następny tor w ciągu (])
close = Zamknij (Esc)
paths = Kierunek
path = Kierunek { $ends }
twins = W tym samym miejscu leży:
kind-plain = zwykły tor
kind-switch = rozjazd
kind-turntable = obrotnica
unnamed = { $kind } bez nazwy
at-line = wiersz { $line }
fact-source = Wpis
fact-track = Tor
fact-speed = Prędkość
fact-value = Wartość
fact-in-effect = Nierówność, mm
fact-buckle = Wyboczenie
fact-class = Klasa
fact-index-j = Wskaźnik J
fact-all-allow = Wszystkie parametry
fact-pantograph = Pantograf
fact-comfort = Komfort
no-value = brak
all-allow = pozwalają na { $kmh } km/h
no-speed = nie pozwalają nawet na 20 km/h
amounts-none = brak, tor jest równy
comfort = drgania kabiny { $rms } m/s² (RMS)
amounts-switch = pionowa { $up }, boczna { $side }
amounts-dips = pionowa { $up }, boczna { $side }, różnica wysokości toków { $cross }, dołki na stykach { $dip }
amounts-no-dips = pionowa { $up }, boczna { $side }, różnica wysokości toków { $cross }, bez dołków
allows = tor pozwala na { $kmh } km/h
allows-none = tor jest zbyt nierówny przy każdej prędkości
over-limit = { $value }, powyżej granicy
loss = { $kind ->
    [step] uskok przewodu otwiera przerwę { $mm } mm
    [hole] brakuje { $length } sieci
    [stray] przewód schodzi ze ślizgacza na odcinku { $length }
    [stray-gap] przewód odchodzący w bok otwiera przerwę { $mm } mm
    [broken] za niski przewód łamie pantograf
   *[gap] przerwa { $mm } mm
}
loss-cut = { $loss }, a prąd zanika na { $seconds } s
loss-broken = złamanie
no-gap = bez przerw
keeps-wire = ślizgacz trzyma się przewodu do { $kmh } km/h
keeps-wire-always = ślizgacz trzyma się przewodu przy każdej prędkości
buckle-right = { $mm } mm w prawo, { $centre } m od p1; długość garbu { $lobe } m
buckle-left = { $mm } mm w lewo, { $centre } m od p1; długość garbu { $lobe } m

## The chart

chart-caption = Wykres z drezyny, mm:
chart-left = tok lewy
chart-right = tok prawy
chart-limits = granice Id-14 przy { $kmh } km/h
chart-label = Wykres z drezyny pomiarowej. Wartości szczytowe: { $peaks }
chart-scale = skala ±{ $mm }
chart-limit = granica { $range }
chart-peak = maks. { $mm }
parameter-vertical = Pionowa
parameter-horizontal = Pozioma
parameter-twist = Wichrowatość
parameter-gauge = Szerokość
parameter-level = Różnica wys.
parameter-gradient = Gradient szer.

## The lists

findings = Usterki
nothing-to-mend = Nie ma nic do naprawy.
no-tracks = Nie znaleziono żadnego toru kolejowego. Czy to właściwy plik? Jeśli tory są w dołączanych plikach, sprawdź `--root`.
times = { $count ->
    [one] raz
   *[other] { $count } razy
}
show-more = Pokaż więcej (jeszcze { $count })
buckles = Wyboczenia
roughest = Tory najbardziej nierówne jak na swoją prędkość
roughness = w pionie { $peak } mm, granica { $limit } mm przy { $kmh } km/h
by-nature = Fale symulatora przesuwają każdy tok osobno, więc nierówny tor z natury przekracza granice szerokości i jej gradientu. Pociąg tego nie odczuwa: wykres pokazuje te granice na szaro, a klasa i dopuszczalna prędkość od nich nie zależą.
margins = Najmniejsze zapasy pantografu
margin = zapas { $mm } mm przy { $kmh } km/h
no-margin = bez zapasu przy { $kmh } km/h: { $loss }

## The search

search = Szukaj
search-hint = Szukaj: nazwa, PLIK:WIERSZ lub X,Z
go-to = Przejdź do { $point }
wire = przewód
no-match = Niczego nie znaleziono.
