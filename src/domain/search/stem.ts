import { stem as english } from 'porter2';

/** Strips the longest of the endings that leaves `keep` characters. They are spelled as `foldSpelling` leaves them. */
function stripper(keep: number, endings: string): (word: string) => string {
  const pattern = new RegExp(`^(.{${keep},}?)(?:${endings.trim().split(/\s+/).join('|')})$`, 'u');
  return (word) => word.replace(pattern, '$1');
}

const devanagari = stripper(
  2,
  `ा ि ी ु ू े ो ें ों ां ीं ाएं ाओं ुएं ुओं ियां ियों ाई ाए ाओ िए ाया ाये ाकर ाना ाने ाता ाती ाते
   ेगा ेगी ेंगे ेंगी ूंगा ूंगी ोगे ोगी ाएगा ाएगी ाएंगे`,
);
const devanagariVerb = stripper(2, 'ना ने नी ता ती ते तीं कर');

const cyrillic = stripper(
  3,
  `а я о е и ы у ю ь й і ї є ам ям ах ях ом ем ой ей ою ею ов ев ів ий ый ая яя ое ее ые ие ую юю ым им ых их ью ья ье ьи
   ия ии ию ами ями ыми ими ого его ому ему ией ием иям иях ьев иев иями
   ть ться ет ется ют ются ит ится ят ятся ать ять ить еть ает яет ают яют ал ала ало али ил ила ило или ался ился`,
);

const greek = stripper(3, 'α ε η ι ο υ ω ασ εσ ησ ισ οσ υσ ωσ οι ου ων ον ει ια ιο ιου ιων ουσ εισ εων εωσ ουν');

const arabicEnding = stripper(3, 'ه ي ا ها هم ان ات ون ين يه يات يين يون ته تها');
const ARABIC_ARTICLE = /^(?:[وف]?[بك]?ال|[وف]?لل)(?=..)/u;

const STEMMERS: [script: RegExp, stem: (word: string) => string][] = [
  [/^[a-z]+$/, english],
  [
    /^\p{sc=Devanagari}/u,
    (word) => (devanagariVerb(word) === word ? devanagari(word) : devanagari(devanagariVerb(word))),
  ],
  [/^\p{sc=Cyrillic}/u, cyrillic],
  [/^\p{sc=Greek}/u, greek],
  [/^\p{sc=Arabic}/u, (word) => arabicEnding(word.replace(ARABIC_ARTICLE, ''))],
];

export function stem(folded: string): string {
  return STEMMERS.find(([script]) => script.test(folded))?.[1](folded) ?? folded;
}
