### What `measure` prints for people.

measure-nothing = Sceneria nie ma zwykłych torów ani rozjazdów do zmierzenia.

## The table

# A figure has a place after it for its mark, and so has its heading.
measure-headings = ciąg|metry|km/h |pion |poziom |wichr |szer |r.wys |grad |J |klasa|Vpion|Vmax|kabina|{ $by_line ->
    [true] od, do
   *[false] tor
}
measure-beyond = poza
measure-no-speed = brak
measure-mean = średnia ciągów
measure-highest = najwięcej na torze
measure-limits = granice

## Below it

measure-total = { $length } w { $lines } { $lines ->
    [one] ciągu
   *[other] ciągach
}. Tory według klas: { $classes }.
measure-worst = Najgorszy jak na swoją prędkość jest tor { $name }: { $mm } mm przy { $speed }, { $class ->
    [beyond] poza klasami
   *[other] klasa { $class }
}.
measure-even = Wszystkie tory są równe. Wypróbuj --uneven 18 albo dobierz wartości poleceniem `maszyna-track grade`.
measure-buckled = Wyboczenie: { $name }, o { $mm } mm, z garbem długim na { $lobe } m, w punkcie { $x },{ $z }.
measure-legend = Wartości szczytowe są w mm, a `!` oznacza przekroczoną granicę. `Vpion` to prędkość dopuszczalna ze względu na pion, `Vmax` ze względu na wszystkie parametry. `kabina` mówi, jak mocno trzęsie kabiną przy prędkości toru, w m/s².
measure-by-nature = Fale przesuwają każdą szynę osobno, więc nierówny tor z natury przekracza granice `szer` i `grad`. Pociąg tego nie odczuwa, dlatego nie są one oznaczane i nie wpływają na `Vmax`.
measure-guessed = Na { $length } prędkość jest tylko założona (znak `?`); ustala ją `speeds` albo `default-speed`, w ustawieniach lub jako opcja.
measure-turns-back = na tej trasie pociąg musi zmienić kierunek; każda zmiana zaczyna nowy ciąg
