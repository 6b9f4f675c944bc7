### What `grade` prints for people.

grade-track = { $name } ({ $place })
    .genitive = { $name } ({ $place })
grade-unnamed-track = tor bez nazwy ({ $place })
    .genitive = toru bez nazwy ({ $place })
grade-gap = przerwa { $mm } mm przy { $kmh } km/h w pobliżu { $x },{ $z }

## The report

grade-total = { $plains } { $plains ->
    [one] zwykły tor
    [few] zwykłe tory
   *[other] zwykłych torów
} ({ $km } km) i { $switches } { $switches ->
    [one] rozjazd
    [few] rozjazdy
   *[other] rozjazdów
} { in-files }.
grade-upper-headings = |||uneven|||w pionie|||Id-14
grade-lower-headings = km/h|tory|km|min.|śr.|maks.|min.|śr.|maks.|mm
grade-guessed = Prędkość: na { $km } km ({ count-tracks }) nie jest znana, więc założono { $kmh } km/h; zmienia to `speeds` albo `default-speed`, w ustawieniach lub jako opcja.
grade-ceiling = Pułap: iloczyn { $product } (mm w pionie × km/h), { $basis }.
grade-ceiling-given = jak podano
grade-ceiling-kept = jak przy poprzednim doborze
grade-ceiling-set-by = wyznacza go { $track }
grade-ceiling-highest = najwyższy możliwy, bo żaden tor go nie ogranicza
grade-unwired = Bez sieci: { $km } km, tam pantograf niczego nie ogranicza.
grade-held = Obniżone, by pomiar mieścił się w granicach: { count-tracks }.
grade-beside-rough = Tak nierówne, że sąsiedni tor przekracza granice przy każdej wartości: { count-tracks }, np. { $first }.
grade-closer = Bliżej granicy Id-14: { count-tracks }.
grade-over = Ponad granicą: { count-tracks }, najwyżej o { $mm } mm w pionie, o czym ostrzeże `check`; zapobiega temu niższe `gain`.
grade-kept = Bez zmian: { count-tracks } z wartością wpisaną ręcznie; zastępuje ją --regrade.
grade-kept-graded = Bez zmian: { count-tracks } z wartością dobraną wcześniej; --refresh dobiera ją na nowo.
grade-refreshed = Dobrane na nowo: { count-tracks }.
grade-replaced = Zastąpiono { $tracks } { $tracks ->
    [one] wartość wpisaną
    [few] wartości wpisane
   *[other] wartości wpisanych
} ręcznie.
grade-script-gap = Pantograf: największa przerwa według modelu skryptu to { $mm } mm.
grade-lowered = Pantograf: { $tracks ->
    [0] nie trzeba było obniżać wartości
    [one] obniżono wartość na 1 torze, o { $most } mm
   *[other] obniżono wartości na { $tracks } torach, średnio o { $mean } mm, najwyżej o { $most } mm
}; największa przerwa{ $has_faults ->
    [true] , nie licząc usterek,
   *[false] {""}
} to { $mm } mm.
grade-wire-faults = Usterki sieci
grade-wire-faults-advice = te przerwy powstają także na równym torze. Popraw sieć i powtórz `grade` z --refresh.
grade-wire-allows = sieć pozwala na { $kmh } km/h
grade-too-narrow = za mała, by odciąć prąd
grade-on = { $track }
grade-on-under = { grade-on }, pod przewodem z { $wire }
grade-narrower = i jeszcze { $count } { $count ->
    [one] mniejsza
    [few] mniejsze
   *[other] mniejszych
}; te, które odcinają prąd, wypisuje `maszyna-track check`
grade-unknown-textures = Nieznane tekstury
grade-unknown-wear = przyjęte zużycie { $wear }; własną tabelę podasz w --wear:
grade-unknown-texture = { grade-role } { $name } ({ count-tracks })
grade-role = { $role ->
    [rail] szyny
   *[ballast] podsypka
}
grade-to-remove = Do usunięcia: { $count } { $count ->
    [one] wartość
   *[other] wartości
}.

## Warnings and refusals

grade-no-tracks = sceneria nie ma zwykłych torów ani rozjazdów
grade-void = { $track } nie dostaje wartości: jego atrybut jest źle zapisany albo ma dawną postać; popraw go albo podaj --regrade
grade-unwritable = { $track } nie dostaje wartości: koniec jego wpisu jest uszkodzony albo wspólny dla dwóch rodzajów toru
grade-kept-fault = { $track }: { $gap }, przez wartość zachowaną lub podaną; zachowane wartości zastępuje --regrade
grade-stays = { $place }: to `uneven` pochodzi z parametru albo ciągnie się do innego pliku, więc zostaje
grade-straight-switch = `{ $wanted }` to rozjazd, a ten jest równy tylko wtedy, gdy równy jest tor na jego końcu
grade-one-for-all = { $place }: include wstawia ten wpis wiele razy ({ $times }), a wartość jest wspólna, więc { $is_left ->
    [true] zostaje bez zmian, bo jedno z tych miejsc leży poza trasą
   *[false] dostaje najniższą
}
grade-straight-kept = `{ $wanted }` ma już wartość i bez --refresh lub --regrade ją zachowa
grade-route-too-short = końce trasy dzieli { $apart } m, a potrzeba co najmniej { $reach } m
grade-route-unlinked = żaden tor nie prowadzi z okolicy ({ $reach } m) jednego punktu trasy do drugiego, więc liczy się odległość w linii prostej

## --explain: a label, and what it says

explain-speed = prędkość
explain-speed-own = { $kmh } km/h: jego własne velocity
explain-speed-neighbour = { $kmh } km/h: od sąsiadów, począwszy od { $track-genitive }
explain-speed-stated = { $kmh } km/h: jak podano (`speeds`)
explain-speed-guess = { $kmh } km/h: założona, bo nie dociera tu żadne velocity (`default-speed`)
explain-limit = granica
explain-limit-text = { $mm } mm według Id-14 przy tej prędkości

explain-state = stan
explain-state-text = { $share } granicy: poniższa suma, liczona najwyżej do { $worst }{ $has_gain ->
    [true] , razy mnożnik { $gain }
   *[false] {""}
}
explain-base = każdy tor
explain-texture = { grade-role }, tekstura { $name }{ $is_known ->
    [true] {""}
   *[false] , spoza tabeli
}: zużycie { $wear }
explain-grass = trawa: { $plants } { $plants ->
    [one] kępa
    [few] kępy
   *[other] kęp
}
explain-curve = łuk: promień { $radius } m
explain-no-curve = łuk: brak
explain-route = trasa: { $percent } % drogi
explain-no-route = trasa: nie podano, więc połowa drogi
explain-crossing = przejazd: { $has_one ->
    [true] jest
   *[false] brak
}
explain-chance = składnik losowy, ustalony przez nazwę lub położenie

explain-by-state = ze stanu
explain-by-state-text = { $value } (ogólna;pionowa;boczna)
explain-ceiling = pułap
explain-ceiling-met = mieści się już pod iloczynem { $product }
explain-ceiling-text = { $value } pod iloczynem { $product }
explain-no-wire = brak, bo nad torem nie ma sieci
explain-near = przy granicy
explain-near-moved = { $value }, bo ma { $weakness } (`near`)
explain-near-not-moved = bez zmiany, choć ma { $weakness } (`near`)
explain-timber = drewniane podkłady
explain-curvature = zmianę krzywizny
explain-straight = równy
explain-straight-text = wymieniony w `straight`

explain-path = { $mm } mm, { $diverges ->
    [true] na bok
   *[false] na wprost
}: { $basis }
explain-path-tracks = najgorszy stan na jego końcach, { $state }, razy granica { $limit } mm przy { $kmh } km/h; { $caps }
explain-path-switch = jak na złączonym z nim rozjeździe: { $track }
explain-path-alone = nie łączy się z nim żaden tor; { $caps }
explain-path-caps = najwyżej { $most } mm{ $is_wired ->
    [true] {" "}i najwyżej iloczyn { $product } podzielony przez prędkość
   *[false] {""}
}

explain-shelter = budowla
explain-shelter-text = razy { $factor }, bo to most, tunel lub hala
explain-held = pomiar
explain-held-text = { $value }, bo pomiar tego lub sąsiedniego toru przekraczał granicę
explain-gain = mnożnik
explain-gain-text = { $value }: w pionie najwyżej granica, a potem wszystko razy { $gain } (`gain`)
explain-placements = wstawienia
explain-placements-text = wpis jest wstawiany { $count } razy i z każdej składowej dostaje najniższą: { $value }
explain-pantograph = pantograf
explain-lowered = wartość pionowa{ $path ->
    [0] {" "}kierunku p1-p2
    [1] {" "}kierunku p3-p4
   *[only] {""}
} spada z { $from } do { $to } mm
explain-lowered-for = powód: { $gap }, { $track }
explain-wire-alone = sama sieć daje tam { $mm } mm, a tej usterki nie wolno pogorszyć

explain-result = wynik
explain-even = bez nierówności
explain-kept = { $attribute }, jak w oryginale (zmienia to --refresh lub --regrade)
explain-given = { $attribute }, jak podano w opcji lub dla odcinka
explain-elsewhere = { $attribute }, bo leży poza trasą
explain-void = { $attribute }, bo jego atrybut żadnej nie daje (wartość dobierze --regrade)
explain-unwritable = { $attribute }, bo wpis jest zbyt uszkodzony, by przyjąć wartość
