### What `view` adds to the page.

## Saves

live-surveying = { busy-measuring }…
live-ended = Program zakończył pracę, więc strona nie śledzi już plików. Uruchom ponownie maszyna-track view.
live-damaged =
    { $cause }
    Do następnego zapisu strona pokazuje ostatni dobry stan.
live-empty = Plik { $place } jest pusty.
live-cut = Plik { $place } wygląda na urwany, jakby jego zapis jeszcze trwał.
live-anyway = Pokaż mimo to
live-unsurveyed = Mapa i usterki są nieaktualne: { $message }
changes-none = usterki bez zmian
changes-gone = { $count ->
    [one] znikła { $count } usterka
    [few] znikły { $count } usterki
   *[other] znikło { $count } usterek
}
changes-new = { $count ->
    [one] { $count } nowa usterka
    [few] { $count } nowe usterki
   *[other] { $count } nowych usterek
}
changes-new-hint = Każde kliknięcie prowadzi do następnej z nich.

## Tried values

trial-bar = Wypróbuj wartość
trial-value = Wartość do wypróbowania
trial-value-hint =
    Milimetry, tak jak w pliku.
    Zwykły tor: ogólna;pion;poziom;różnica toków;styki
    Jeden rozjazd: ogólna;zwrotny;pion;poziom;pion zwrotnego;poziom zwrotnego
trial-other = Wartość do porównania
trial-scope = Gdzie ją wypróbować
trial-on-all = na wszystkich torach
trial-on-route = na trasie
trial-on-track = na wybranym torze
trial-try = Wypróbuj
trial-compare = Porównaj z
trial-saved = jak w pliku
trial-before = bez tej wartości
trial-switches = w rozjazdach
trial-all-of = { $count ->
    [one] na jedynym torze
   *[other] na wszystkich { $count } torach
}
trial-route-of = { $count ->
    [one] na trasie: { $count } tor
    [few] na trasie: { $count } tory
   *[other] na trasie: { $count } torów
}
trial-tracks = Tory wypróbowanej trasy ({ $total })
trial-named = na torze { $name }
trial-unnamed = na torze bez nazwy
trial-lost = na torze, którego nie ma w scenerii
trial-swap = Zamień strony. Mapa, wykres i usterki dotyczą lewej.
trial-remove = Zakończ tę próbę
trial-no-value = Najpierw wpisz wartość, na przykład `18`.
trial-no-route = Najpierw zaznacz trasę: kliknij mapę i naciśnij Od, potem kliknij znowu i naciśnij Do.
trial-no-track = Najpierw wybierz zwykły tor albo rozjazd.
trial-again = Sceneria została właśnie zapisana. Spróbuj jeszcze raz.

## The ride

ride-view = Widok toru w 3D
ride-cameras = Kamera
ride-camera-cab = Kabina
ride-camera-outside = Z zewnątrz
ride-camera-pantograph = Pantograf
ride-camera-trackside = Teleobiektyw
ride-camera-free = Swobodna
ride-play = Jedź
ride-stop = Stój
ride-play-back = Wracaj
ride-play-title = Jedź lub zatrzymaj się (spacja)
ride-turn = Zawróć
ride-turn-title = Zmień kierunek jazdy (R)
ride-speed = Prędkość w km/h
ride-speed-line = szlakowa
ride-speed-title = Od 1 do 400 km/h. Puste pole oznacza prędkość szlakową.
ride-throw = Przełóż zwrotnicę
ride-throw-title = Przełóż najbliższą zwrotnicę, na którą wjedziesz od strony ostrza (X)
ride-route = Przejedź trasę
ride-route-title = Przejedź trasę wyznaczoną na mapie
ride-mute = Wycisz
ride-mute-title = Wyłącz lub włącz dźwięk (M)
ride-help = Mysz i klawisze
ride-keys =
    Kliknij tor na mapie, aby stamtąd ruszyć, albo rozjazd na obrazie, aby go przełożyć.
    Rozglądaj się, przeciągając myszą lub strzałkami.
    Kółko myszy oraz `+` i `-` przybliżają i oddalają.
    Przesuwaj kamerę prawym przyciskiem lub klawiszami `W` `A` `S` `D`.
    `Spacja` rusza i zatrzymuje, a `R` zawraca.
    `C` zmienia kamerę, `X` przekłada najbliższą zwrotnicę, a `M` wycisza.
ride-at = { $kmh } km/h · { $name }
ride-at-guess = { $kmh } km/h (założona) · { $name }
ride-gap = Przerwa do przewodu: { $mm } mm, najwięcej { $widest } mm
ride-gap-none = Brak sieci: pantograf opuszczony
ride-ended = Tu kończy się tor.
ride-route-ready = Trasa ma { $length }, zwrotnice są ułożone.
ride-route-none = Między tymi punktami nie ma trasy. Oba muszą leżeć blisko torów, które się ze sobą łączą.
ride-route-turns = Tu trasa zmienia kierunek.
ride-route-ended = Tu kończy się trasa.
ride-route-left = Przełożono: { $name }. Pojazd nie jedzie już wyznaczoną trasą.
ride-thrown = Przełożono: { $name }.
ride-occupied = { $name }: nie można przełożyć zwrotnicy pod pojazdem.
ride-failed = Jazda przerwana: { $reason }
ride-no-track = W tej scenerii nie ma toru, po którym można jechać.
ride-no-web-gl =
    Widok 3D wymaga WebGL 2, którego ta przeglądarka nie udostępnia. Mapa działa bez niego.
    Włącz akcelerację sprzętową w ustawieniach przeglądarki albo użyj innej.

    { $reason }
