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

## The map

map = Mapa torów
help = Kliknij tor, aby zobaczyć jego wartości i wykres, albo dowolny punkt, aby poznać jego X,Z.
help-keys = Klawisze na mapie: strzałki przesuwają, + i - zmieniają skalę, 0 pokazuje całość, Enter wybiera środek, od 1 do 4 kolorują.
zoom-in = Przybliż (+)
zoom-out = Oddal (-)
all = Całość
all-hint = Pokaż wszystko (0)
turn = Obróć
turn-hint = Połóż mapę na boku lub postaw z powrotem (t)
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
legend-value = Największe pole `uneven`, mm
legend-class = Klasa Id-14 przy prędkości toru
legend-speed = Prędkość, km/h
legend-pantograph = Zapas do przerwy { $gap } mm
legend-error = { label-error }
legend-warning = { label-warning }
legend-switch = rozjazd, w zbliżeniu
band-up-to = do { $to }
band-between = ponad { $from } do { $to }
band-over = ponad { $from }
band-up-to-mm = do { $to } mm
band-over-mm = ponad { $from } mm
band-no-margin = brak: odrywa się
class-A = A, dobry
class-B = B, przeciętny
class-C = C, dopuszczalny
class-beyond = poza granicą
buckled = wyboczony
even = równy
unmeasured = bez pomiaru
guess = założona
no-wire = bez sieci

## The selected track

selected-track = Wybrany tor
previous = Poprzedni tor na linii ([)
next = Następny tor na linii (])
close = Zamknij (Esc)
paths = Kierunek
path = Kierunek { $ends }
kind-plain = zwykły tor
kind-switch = rozjazd
kind-turntable = obrotnica
unnamed = { $kind } bez nazwy
at-line = wiersz { $line }
fact-source = Wpis
fact-track = Tor
fact-speed = Prędkość
fact-value = Wartość
fact-in-effect = Obowiązuje, mm
fact-buckle = Wyboczenie
fact-class = Klasa
fact-index-j = Wskaźnik J
fact-all-allow = Parametry łącznie
fact-pantograph = Pantograf
no-value = brak
all-allow = pozwalają na { $kmh } km/h
no-speed = wykluczają jazdę
amounts-switch = pionowa { $up }, boczna { $side }
amounts-dips = pionowa { $up }, boczna { $side }, różnica wysokości toków { $cross }, dołki { $dip }
amounts-no-dips = pionowa { $up }, boczna { $side }, różnica wysokości toków { $cross }, bez dołków
allows = pozwala na { $kmh } km/h
allows-none = zbyt nierówny dla każdej prędkości
over-limit = { $value }, ponad granicę
gap = przerwa { $mm } mm
no-gap = nie odrywa się
keeps-wire = trzyma się przewodu do { $kmh } km/h
keeps-wire-always = trzyma się przewodu przy każdej prędkości
buckle-right = { $mm } mm w prawo, { $centre } m od p1; garb długi na { $lobe } m
buckle-left = { $mm } mm w lewo, { $centre } m od p1; garb długi na { $lobe } m

## The chart

chart-caption = Drezyna pomiarowa, mm:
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
nothing-to-mend = Nie ma nic do naprawienia.
no-tracks = Nie znaleziono żadnego toru kolejowego. Czy to właściwy plik? Jeśli tory są w dołączanych plikach, sprawdź `--root`.
times = { $count ->
    [one] raz
   *[other] { $count } razy
}
show-more = Pokaż więcej (jeszcze { $count })
buckles = Wyboczenia
roughest = Najbardziej nierówne jak na swoją prędkość
roughness = pionowa { $peak } mm, granica { $limit } przy { $kmh } km/h
margins = Najmniejszy zapas pantografu
margin = zapas { $mm } mm przy { $kmh } km/h
no-margin = bez zapasu: przerwa { $mm } mm przy { $kmh } km/h

## The search

search = Szukaj
search-hint = Nazwa, PLIK:WIERSZ lub X,Z
go-to = Przejdź do { $point }
wire = przewód
no-match = Nic nie pasuje.
