### What `check` says of a finding: its title, its message and its advice.

## Titles, by the finding's code

missing-include = brakuje dołączanego pliku
unfinished-include = `include` nie ma zakończenia
unfinished-entry = wpis nie ma zakończenia
missing-value = słowo kluczowe nie ma wartości
invalid-track = toru nie da się użyć
swallowed-text = wpisy giną w tekście, który je poprzedza
unportable-text = symulator nie odczyta tego tekstu
bad-number = liczba jest źle zapisana
bad-uneven = wartość `uneven` jest źle zapisana
ignored-uneven = `uneven` nic tu nie zmienia
unknown-attribute = nieznany atrybut
unknown-word = nieznane słowo
unbalanced-origin = `origin` i `endorigin` nie tworzą par
bad-rail-profile = profilu szyny nie da się użyć
random-set = z zestawu losowego sprawdzany jest tylko jeden plik
bad-attribute = wartość atrybutu jest źle zapisana
ignored-attribute = atrybut nic tu nie zmienia
bad-pieces = odcinki składowe nie stykają się
late-config = ustawienie stoi za torami, których dotyczy
shifted-numbers = literówka przesuwa liczby we wpisie, więc tor leży gdzie indziej
after-firstinit = wpis stoi za `FirstInit`, więc nic się z nim nie łączy
control-vector-sign = wektor kontrolny ma zły znak
doubles-back = tor zawraca w miejscu
zero-length = tor ma zerową długość
duplicate-track = dwa tory leżą w tym samym miejscu
unlinked-ends = symulator nie łączy tych końców, więc pociągi się wykolejają
wrong-link = symulator łączy końce, które nie powinny się łączyć
flattened-curve = symulator układa prostą zamiast łuku
odd-cant = przechyłka wygląda na literówkę
cant-side = łuk jest przechylony na zewnątrz
kink = na styku torów jest załom
cant-step = przechyłka zmienia się skokiem na styku
odd-gauge = szerokość toru wygląda na literówkę
odd-velocity = `velocity` wygląda na literówkę
too-fast = przy prędkości tego toru pociąg wykoleja się na łuku
wire-hole = w sieci brakuje przewodu
wire-step = następny przewód wisi za wysoko, by pantograf zdążył go dosięgnąć
wire-low = drugi przewód wisi tak nisko, że łamie pantograf
wire-aside = przewód schodzi ze ślizgacza
steep-wire = przewód wznosi się szybciej, niż nadąża pantograf
pantograph-gap = nierówności odrywają pantograf od przewodu
over-limit = `uneven` przekracza granicę Id-14 dla tej prędkości
flat-switch = przez tor bez jednej ze składowych rozjazdy pozostają równe
unbuilt-turnout = rozjazdu nie da się zbudować, więc jego szyny się przenikają
missing-track = skład lub event wskazuje tor, którego nie ma
missing-event = tor wskazuje event, którego nie ma
duplicate-name = kilka torów ma tę samą nazwę

## What a finding names: $this is its subject, $that what it disagrees with, and $over the track under a wire

noun = { $kind ->
    [switch] rozjazd
    [turntable] obrotnica
    [road] droga
    [river] rzeka
   *[track] tor
}
    .genitive = { $kind ->
        [switch] rozjazdu
        [turntable] obrotnicy
        [road] drogi
        [river] rzeki
       *[track] toru
    }
    .locative = { $kind ->
        [switch] rozjeździe
        [turntable] obrotnicy
        [road] drodze
        [river] rzece
       *[track] torze
    }
this-noun = { $kind ->
    [switch] ten
    [track] ten
   *[other] ta
} { noun }
    .genitive = { $kind ->
        [switch] tego
        [track] tego
       *[other] tej
    } { noun.genitive }
    .locative = { $kind ->
        [switch] tym
        [track] tym
       *[other] tej
    } { noun.locative }
mention-name = { noun } `{ $name }`
    .genitive = { noun.genitive } `{ $name }`
    .locative = { noun.locative } `{ $name }`
mention-name-at = { noun } `{ $name }` ({ $place })
    .genitive = { noun.genitive } `{ $name }` ({ $place })
    .locative = { noun.locative } `{ $name }` ({ $place })
mention-noun-at = { noun } bez nazwy ({ $place })
    .genitive = { noun.genitive } bez nazwy ({ $place })
    .locative = { noun.locative } bez nazwy ({ $place })
mention-end = koniec p{ $end } { $track-genitive }
    .genitive = końca p{ $end } { $track-genitive }
mention-path = kierunek p{ $start }-p{ $end } { $track-genitive }
    .genitive = kierunku p{ $start }-p{ $end } { $track-genitive }
mention-place = { $place }
    .genitive = { $place }

## The text

left-out = tor zostaje pominięty: { $cause }
tributary = symulator wysypuje się przy wczytywaniu `tributary`
tributary-advice = wpisz obie odnogi jako osobne wpisy typu `river`
shifted = wpis ma o jedno słowo za dużo lub za mało, więc { $this } wypada w punkcie { $point } i nie styka się z żadnym torem
late-track = { $this } stoi w pliku za `FirstInit` ({ $that }), a symulator łączy tory tylko raz, właśnie tam
late-wire = ten przewód stoi w pliku za `FirstInit` ({ $that }), więc nie dostaje zasilania
late-advice = przenieś `FirstInit` pod ostatni tor i przewód, ale zostaw je nad składami

## Shapes

control-sign = wektor kontrolny { $this-genitive } to { $now } i wskazuje na zewnątrz toru; powinno być { $wanted }
control-sign-advice = zmień znak wszystkich trzech liczb; każdy wektor kontrolny wskazuje od swojego końca w głąb toru
runs-back = { $this } prowadzi pojazd do przodu, do tyłu i znów do przodu: ma { $length } m długości, a końce dzieli { $chord } m
runs-back-advice = nadaj każdemu wektorowi kontrolnemu około jednej trzeciej długości toru, a na prostej wpisz 0 0 0
no-length = { $this } kończy się tam, gdzie się zaczyna
no-length-advice = usuń go albo rozsuń jego końce; między dwoma rozjazdami wystarczy kilka centymetrów
flattened = { $this } to według wpisu łuk o strzałce { $bow } m
flattened-advice = wydłuż pierwszy wektor kontrolny o 5 cm; gdy różni się od jednej trzeciej cięciwy o mniej niż 2 cm, oznacza prostą
kinked = { $this } i { $that } tworzą załom { $angle }° w { $is_in_gradient ->
    [true] profilu
   *[false] planie
}
kinked-advice = ustaw wektory kontrolne na styku w jednej linii albo wstaw tam łuk
toe-kink = kierunki { $this-genitive } już na początku rozchodzą się pod kątem { $angle }°
toe-kink-advice = skieruj pierwsze wektory kontrolne obu kierunków w tę samą stronę

## Links

repeats = { $this } jest duplikatem { $that-genitive }{ link-taken }
repeats-advice = usuń jeden z nich
spare = { $this } i { $that } pokrywają się na długości { $length }{ $takes_link ->
    [true] , a pierwszy z nich zajmuje połączenie potrzebne linii, więc pociągi się wykolejają
   *[false] {""}
}
spare-advice = usuń krótki tor; tory po obu jego stronach stykają się i bez niego
link-taken = { $takes_link ->
    [true] {" "}i zajmuje połączenie potrzebne linii, więc pociągi się wykolejają
   *[false] {""}
}
linked-to-road = { $this } prowadzi do { $that-genitive }, a to nie jest tor kolejowy
linked-to-road-advice = odsuń koniec drogi lub rzeki od końca toru o ponad 2 cm
turned-back = { $this } prowadzi do { $that-genitive }, a oba tory odchodzą w tę samą stronę, więc pociąg zostaje zawrócony
turned-back-advice = gdzie tory się rozchodzą, wstaw rozjazd; gdzie leżą obok siebie, odsuń jeden styk, z obydwoma końcami, o ponad 2 cm od drugiego
end-taken = { $this } i { $that } stykają się, ale ten drugi prowadzi już do { $third-genitive }
end-taken-advice = koniec toru ma tylko jedno połączenie: trzy tory połącz rozjazdem albo usuń zbędny
loop = { $this } i { $that } zamykają pętlę, ale tor nigdy nie łączy się sam ze sobą
loop-advice = podziel pętlę na dwa tory
two-switches = { $this } i { $that } stykają się, ale dwa rozjazdy nigdy się ze sobą nie łączą
two-switches-advice = odsuń jeden rozjazd o kilka centymetrów i wstaw między nie zwykły tor
apart = { $this } i { $that } są od siebie oddalone o { $distance }: { $differences }
apart-advice = wpisz temu końcowi współrzędne drugiego; na każdej osi mogą się różnić najwyżej o 2 cm
far-apart-advice = popraw błędną współrzędną albo ułóż brakujący tor; jeśli oba tory mają się tu kończyć, daj każdemu kozioł oporowy
lifted = { $this } i { $that } mają przechyłki { $ours }° i { $theirs }°, więc po uniesieniu dzieli je { $step }
lifted-advice = daj obu końcom tę samą przechyłkę; symulator unosi przechylony koniec, zanim go połączy
off-map = { $this } i { $that } leżą ponad { $km } km od początku układu, a tam nic się nie łączy
off-map-advice = przesuń scenerię bliżej początku układu
across-cells = { $this } i { $that } mają { $differences }, więc leżą po dwóch stronach granicy 250-metrowych komórek symulatora
across-cells-advice = wpisz obu końcom dokładnie te same x i z
difference = { $axis } = { $ours } i { $theirs }
differences = { $first }, { $next }

## Cant, gauge and speed

odd-roll = { $this } ma przechyłkę { $roll }°
roll-in-mm = { odd-roll }; dla { $mm } mm należałoby wpisać { $deg }
odd-roll-advice = podaj przechyłkę w stopniach, a nie w milimetrach; prawdziwy tor ma najwyżej 7°
outer-rail-low = { $this } skręca w { $is_right_curve ->
    [true] prawo
   *[false] lewo
} z przechyłką { $roll }°, więc tok zewnętrzny leży o { $mm } mm niżej
outer-rail-low-advice = zmień znak przechyłki; patrząc od p1, jest dodatnia na łuku w prawo, a ujemna na łuku w lewo
roll-step = { $this } ma przechyłkę { $ours }°, a { $that } ma { $theirs }°: to skok o { $mm } mm
roll-step-advice = daj obu końcom tę samą przechyłkę, a zmieniaj ją na długości toru
reversed-roll-advice = daj końcom równe przechyłki o przeciwnych znakach, bo tory są wpisane w przeciwnych kierunkach
gauge = { $this } ma szerokość { $gauge } m
gauge-advice = podaj szerokość w metrach, np. 1.435; pociąg wykoleja się, gdy odbiega ona od jego rozstawu kół o jedną dziesiątą
gauge-step = { $this } ma szerokość { $ours } m, a { $that } ma { $theirs } m
gauge-step-advice = daj obu torom tę samą szerokość
velocity = { $this } ma `velocity { $kmh }`
velocity-between = { velocity }, a tory po obu stronach mają { $around } km/h
velocity-advice = podaj dopuszczalną prędkość w km/h
derails = { $this } ma łuk o promieniu { $radius } m, na którym lokomotywa wykoleja się powyżej { $top } km/h; pociągi wjeżdżają tu z prędkością { $kmh } km/h
derails-advice = obniż `velocity` tego toru, złagodź łuk lub załom albo zwiększ przechyłkę
loose-rails-advice = obniż `velocity` tego toru albo odejmij 4 od jego flag uszkodzeń: na obluzowanych szynach pociąg wykoleja się przy mniejszej prędkości

## The wire

outage = przy { $speed } prąd zanika na { $seconds } s
loss = ślizgacz odrywa się na { $mm } mm i { $outage }; na { $track-locative } pantograf trzyma się przewodu do { $top } km/h
hole = ten przewód kończy się w punkcie { $ours }, a następny ({ $that }) zaczyna w { $theirs }, więc na { $over-locative } brakuje { $length } sieci: { $outage }
hole-advice = dodaj brakujące przęsło albo zsuń końce; jeśli pociągi mają tam jechać z rozpędu, daj torowi `overhead 0`
step-up = ten przewód przejmuje pantograf na y = { $ours }, o { $step } wyżej niż poprzedni ({ $that }) na y = { $theirs }; na { $over-locative } { $outage }
step-up-advice = tam, gdzie jeden przewód przejmuje pantograf od drugiego, zawieś oba na tej samej wysokości
low-wire = na { $over-locative } pantograf trafia na ten przewód na y = { $ours }, o { $step } poniżej przewodu, pod którym jedzie ({ $that }, y = { $theirs })
low-wire-advice = zawieś tam oba przewody na tej samej wysokości albo usuń zbędny; już 15 cm różnicy łamie pantograf
aside = na { $over-locative } ten przewód odchodzi od środka ślizgacza nawet o { $aside } m: { $outage }
aside-advice = trzymaj przewód najwyżej 0.6 m od środka: przesuń to podwieszenie w obu przęsłach, które się w nim schodzą, albo dodaj nowe; przechyłka odchyla pantograf do wnętrza łuku
out-of-reach = na { $over-locative } ten przewód wisi { $height } m nad szyną, poza zasięgiem pantografu: { $outage }
out-of-reach-advice = popraw tę wysokość w obu przęsłach, które się tam schodzą; przewód wisi zwykle od 5 do 6 m nad szyną
steep-advice = rozłóż zmianę wysokości przewodu nad szyną na więcej przęseł albo obniż prędkość
overlap = w przęśle naprężenia drugi przewód ({ $that }) odchodzi w górę do kotwienia od y = { $y } w punkcie { $x },{ $z }, gdzie ten wisi na { $other }: obniż go tam do { $y }, zmieniając tę wysokość z { $now } na { $wanted }. Teraz { $loss }
overlap-advice = obniż przewód, który przejmuje pantograf, a z nim koniec każdego dołączonego tam przęsła; odcinek do kotwienia zostaw bez zmian
gap-advice = obniż wartość pionową (w zwykłym torze to drugie pole) albo dobierz ją poleceniem `maszyna-track grade`

## Values of `uneven`

too-uneven = { $this } ma wartość pionową { $mm } mm przy { $speed }
too-uneven-advice = przy { $kmh } km/h nie przekraczaj w pionie { $mm } mm albo obniż prędkość
held-flat = { $this } nie ma wartości { $lacking ->
    [vertical] pionowej
    [sideways] bocznej
   *[both] pionowej ani bocznej
}, więc nie ma jej też { $that }{ $more ->
    [0] {""}
    [one] {" "}ani złączony z nim rozjazd
    [few] {" "}ani { $more } złączone z nim rozjazdy
   *[other] {" "}ani { $more } złączonych z nim rozjazdów
}
held-flat-advice = daj torowi wartość z tą składową; przy rozjeździe wystarczy nawet 0.1

## Turnouts

unbuilt = { $this } nie dostaje części rozjazdowych, bo { $cause } ({ $code })
crowded-advice = usuń tory, które ułożono tam więcej niż raz
too-long-advice = podziel go na krótsze tory
no-common-toe-advice = daj obu kierunkom ten sam punkt początkowy
swapped-sides-advice = skieruj pierwszy wektor kontrolny kierunku zwrotnego wzdłuż kierunku zasadniczego
too-short-advice = wydłuż oba kierunki i skróć tory, które leżą za nimi
crossed-advice = przesuń rozjazd lub drugi tor tak, by krzyżowały się poza iglicami
unbuilt-advice = porównaj jego kierunki z rozjazdem, który daje się zbudować

## Names

no-stand = żaden tor nie nazywa się `{ $name }`, więc symulator pomija ten skład
no-stand-advice = popraw nazwę albo nadaj ją torowi, na którym ma stać skład
early-stand = ten skład stoi w pliku wcześniej niż { $that }, więc symulator go pomija
early-stand-advice = przenieś skład pod ten tor i pod `FirstInit`
no-target = żaden tor nie nazywa się `{ $name }`, więc ten event nie ma na co działać
no-target-advice = popraw nazwę albo nadaj ją torowi, którego dotyczy event
no-event = { $this } wywołuje event `{ $name }`, którego nigdzie nie zdefiniowano
no-event-advice = popraw nazwę, dodaj event albo usuń go z toru
same-name = { $this } to jeden z { $tracks } torów o tej nazwie; składy i eventy znajdują tylko ostatni, czyli { $that }
same-name-advice = nadaj każdemu torowi własną nazwę albo `none`
