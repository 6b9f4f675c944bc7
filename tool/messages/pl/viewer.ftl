### What `view` adds to the page.

## Saves

live-surveying = { busy-measuring }…
live-ended = Program zakończył pracę, więc strona nie śledzi już plików. Uruchom ponownie `maszyna-track view`.
live-damaged =
    { $cause }
    Do następnego zapisu strona pokazuje ostatni dobry stan.
live-empty = Plik { $place } jest pusty.
live-cut = Plik { $place } wygląda na urwany, jakby jego zapis jeszcze trwał.
live-anyway = Pokaż mimo to
live-unsurveyed = Mapa i usterki są nieaktualne: { $message }
changes-none = usterki bez zmian
changes-gone = { $count ->
    [one] zniknęła { $count } usterka
    [few] zniknęły { $count } usterki
   *[other] zniknęło { $count } usterek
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
    Zwykły tor: ogólna;pionowa;boczna;różnica wysokości toków;dołki
    Sam rozjazd: ogólna;ogólna p3-p4;pionowa;boczna;pionowa p3-p4;boczna p3-p4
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
    [one] na trasie z { $count } toru
   *[other] na trasie z { $count } torów
}
trial-tracks = Tory wypróbowanej trasy ({ $total })
trial-named = na torze { $name }
trial-unnamed = na torze bez nazwy
trial-lost = na torze, którego nie ma teraz w scenerii
trial-swap = Zamień strony. Mapa, wykres i usterki dotyczą lewego obrazu.
trial-remove = Zakończ tę próbę
trial-no-value = Najpierw wpisz wartość, na przykład `18`.
trial-no-route = Najpierw wyznacz trasę: kliknij mapę i naciśnij „Od”, potem kliknij drugi koniec i naciśnij „Do”.
trial-no-track = Najpierw wybierz zwykły tor albo rozjazd.
trial-again = Sceneria została właśnie zapisana. Spróbuj jeszcze raz.
stretches-advice = Aby zachować wypróbowaną wartość, wklej jej wiersz do listy `stretches` w pliku `NAZWA.track.toml` i uruchom `grade`.
stretches-left = { $count ->
    [one] Żaden wiersz nie nada tej wartości { $count } torowi.
   *[other] Żaden wiersz nie nada tej wartości { $count } torom.
} Wpisz tam atrybut wprost w scenerii.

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
ride-throw-title = Przełóż najbliższą zwrotnicę, na którą pojazd wjedzie od strony ostrza (X)
ride-route = Przejedź trasę
ride-route-title = Przejedź trasę wyznaczoną na mapie
ride-mute = Wycisz
ride-mute-title = Wyłącz lub włącz dźwięk (M)
ride-help = Mysz i klawisze
ride-keys =
    Kliknij tor na mapie, aby postawić na nim pojazd.
    Kliknij rozjazd na obrazie, aby go wybrać, i jeszcze raz, aby go przełożyć.
    Rozglądaj się, przeciągając obraz myszą albo naciskając strzałki.
    Kółko myszy oraz klawisze `+` i `-` przybliżają i oddalają obraz.
    Przesuwaj kamerę, przeciągając prawym przyciskiem albo naciskając `W` `A` `S` `D`.
    `Spacja` uruchamia i zatrzymuje pojazd, a `R` go zawraca.
    `C` zmienia kamerę, `X` przekłada najbliższą zwrotnicę, a `M` wycisza dźwięk.
ride-at = { $kmh } km/h
ride-at-guess = { $kmh } km/h (prędkość założona)
ride-standing = Postój
ride-gap = Przerwa pod przewodem: { $mm } mm, największa { $widest } mm
ride-gap-none = Nad pantografem nie ma przewodu
ride-hole = Przejechano { $length } bez przewodu
ride-broken = Za niski przewód złamał pantograf
ride-ended = Tu kończy się tor.
ride-route-ready = Trasa ma { $length }, zwrotnice są ułożone.
ride-route-none = Między tymi punktami nie ma trasy. Oba muszą leżeć blisko torów, które się ze sobą łączą.
ride-route-turns = Tu trasa zmienia kierunek.
ride-route-ended = Tu kończy się trasa.
ride-route-left = Pojazd nie jedzie już wyznaczoną trasą.
ride-thrown = { $name } prowadzi teraz { $side ->
    [left] w lewo
    [right] w prawo
   *[straight] na wprost
}.
ride-ahead = { $name } ({ $distance } przed pojazdem)
ride-no-switch = Przed pojazdem tor nigdzie się nie rozgałęzia.
ride-click-again = Kliknij rozjazd jeszcze raz, aby go przełożyć.
ride-occupied = { $name }: nie można przełożyć zwrotnicy pod pojazdem.
ride-failed = Jazda przerwana: { $reason }
ride-displaced = Tor, na którym stał pojazd, zniknął. Jeśli któryś zapis go przywróci, pojazd na niego wróci.
ride-no-track = W tej scenerii nie ma toru, po którym można jechać.
ride-no-web-gl =
    Widok 3D wymaga WebGL 2, którego ta przeglądarka nie udostępnia. Mapa działa bez niego.
    Włącz akcelerację sprzętową w ustawieniach albo użyj innej przeglądarki.

    { $reason }
