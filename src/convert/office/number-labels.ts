// A list's or a note's number as Word shows it, by the names of OOXML's `numFmt`.
import { columnName } from './sheet/range.ts';

const LATIN = 'abcdefghijklmnopqrstuvwxyz';
const RUSSIAN = 'абвгдежзиклмнопрстуфхцчшщыэюя';
const HAN_DIGITS = '〇一二三四五六七八九';
/** Past this, Word's letters and Roman numerals start again or fail. Digits are at least right. */
const MAX_SPELLED = 3999;

/** After the last letter come the doubled ones: aa, bb, cc. */
const ALPHABETS = new Map<string, string>([
  ['lowerLetter', LATIN],
  ['upperLetter', LATIN.toUpperCase()],
  ['russianLower', RUSSIAN],
  ['russianUpper', RUSSIAN.toUpperCase()],
  ['chicago', '*†‡§'],
  ['arabicAlpha', 'أبتثجحخدذرزسشصضطظعغفقكلمنهوي'],
  ['arabicAbjad', 'أبجدهوزحطيكلمنسعفصقرشتثخذضظغ'],
  ['hebrew2', 'אבגדהוזחטיכלמנסעפצקרשת'],
  // The standard has these two names the wrong way round, and Word follows it.
  ['hindiVowels', 'कखगघङचछजझञटठडढणतथदधनऩपफबभमयरऱलळऴवशषसह'],
  ['hindiConsonants', 'अआइईउऊऋऌऍऎएऐऑऒओऔ'],
  ['thaiLetters', 'กขคงจฉชซฌญฎฏฐฑฒณดตถทธนบปผฝพฟภมยรลวศษสหฬอฮ'],
]);

const AIUEO =
  'アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン';
const IROHA =
  'イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセスン';
const CIRCLED = '①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳';

/** After the last sign come digits. */
const SEQUENCES = new Map<string, string>([
  ['aiueo', AIUEO],
  ['aiueoFullWidth', AIUEO],
  ['iroha', IROHA],
  ['irohaFullWidth', IROHA],
  ['ganada', '가나다라마바사아자차카타파하'],
  ['chosung', 'ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ'],
  ['decimalEnclosedCircle', CIRCLED],
  ['decimalEnclosedCircleChinese', CIRCLED],
  ['ideographEnclosedCircle', '㊀㊁㊂㊃㊄㊅㊆㊇㊈㊉'],
  ['ideographTraditional', '甲乙丙丁戊己庚辛壬癸'],
  ['ideographZodiac', '子丑寅卯辰巳午未申酉戌亥'],
]);

const DIGITS = new Map<string, string>([
  ['decimalFullWidth', '０１２３４５６７８９'],
  ['decimalFullWidth2', '０１２３４５６７８９'],
  ['hindiNumbers', '०१२३४५६७८९'],
  ['thaiNumbers', '๐๑๒๓๔๕๖๗๘๙'],
  ['ideographDigital', HAN_DIGITS],
  ['taiwaneseDigital', HAN_DIGITS],
  ['koreanDigital', '영일이삼사오육칠팔구'],
  ['koreanDigital2', HAN_DIGITS],
]);

const WORDS = (
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen ' +
  'fifteen sixteen seventeen eighteen nineteen'
).split(' ');
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const ORDINAL_WORDS: Record<string, string> = {
  one: 'first',
  two: 'second',
  three: 'third',
  five: 'fifth',
  eight: 'eighth',
  nine: 'ninth',
  twelve: 'twelfth',
};

/** A format that is unknown gives plain digits. */
export function formatListNumber(value: number, format: string): string {
  if (format === 'none' || format === 'bullet') return '';
  if (format === 'decimalZero') return String(value).padStart(2, '0');
  // A custom format is given by example, as in "001, 002, 003, ...".
  const example = /^0{1,8}1(?=,)/.exec(format)?.[0];
  if (example) return String(value).padStart(example.length, '0');
  if (!Number.isInteger(value) || value < 1 || value > MAX_SPELLED) return String(value);

  const alphabet = ALPHABETS.get(format);
  if (alphabet) {
    const letter = alphabet.charAt((value - 1) % alphabet.length);
    return letter.repeat(Math.ceil(value / alphabet.length));
  }
  const digits = DIGITS.get(format);
  if (digits) return String(value).replace(/\d/g, (digit) => digits.charAt(Number(digit)));
  return SEQUENCES.get(format)?.[value - 1] ?? spell(value, format);
}

/** After z, CSS and OpenDocument count aa, ab, ac, where Word counts aa, bb, cc. */
export function alphabetic(value: number, isUpperCase: boolean): string {
  const letters = columnName(value - 1);
  return isUpperCase ? letters : letters.toLowerCase();
}

function spell(value: number, format: string): string {
  switch (format) {
    case 'upperRoman':
      return roman(value);
    case 'lowerRoman':
      return roman(value).toLowerCase();
    case 'ordinal':
      return value + ordinalEnding(value);
    case 'cardinalText':
      return capitalize(inWords(value));
    case 'ordinalText':
      return capitalize(inWords(value).replace(/\b[a-z]+$/, ordinalWord));
    case 'hex':
      return value.toString(16).toUpperCase();
    case 'numberInDash':
      return `- ${value} -`;
    case 'decimalEnclosedParen':
      return `(${value})`;
    case 'decimalEnclosedFullstop':
      return `${value}.`;
    case 'hebrew1':
      return hebrew(value);
    case 'chineseCounting':
    case 'chineseCountingThousand':
    case 'taiwaneseCounting':
    case 'taiwaneseCountingThousand':
    case 'japaneseCounting':
      return counting(value, HAN_DIGITS, '十');
    case 'chineseLegalSimplified':
      return counting(value, '零壹贰叁肆伍陆柒捌玖', '拾');
    case 'ideographLegalTraditional':
      return counting(value, '零壹貳參肆伍陸柒捌玖', '拾');
    case 'koreanCounting':
      return counting(value, '영일이삼사오육칠팔구', '십');
    default:
      return String(value);
  }
}

function roman(value: number): string {
  const place = (digit: number, [one = '', five = '', ten = '']: string): string => {
    if (digit % 5 === 4) return one + (digit === 4 ? five : ten);
    return (digit >= 5 ? five : '') + one.repeat(digit % 5);
  };
  return ['M', 'CDM', 'XLC', 'IVX']
    .map((signs, index) => place(Math.floor(value / 10 ** (3 - index)) % 10, signs))
    .join('');
}

function ordinalEnding(value: number): string {
  const isTeen = Math.floor(value / 10) % 10 === 1;
  return (isTeen ? undefined : ['th', 'st', 'nd', 'rd'][value % 10]) ?? 'th';
}

function inWords(value: number): string {
  const rest = (unit: number, gap: string): string =>
    value % unit > 0 ? gap + inWords(value % unit) : '';
  if (value < 20) return WORDS[value] ?? '';
  if (value < 100) return TENS[Math.floor(value / 10) - 2] + rest(10, '-');
  if (value < 1000) return `${inWords(Math.floor(value / 100))} hundred${rest(100, ' ')}`;
  return `${inWords(Math.floor(value / 1000))} thousand${rest(1000, ' ')}`;
}

function ordinalWord(word: string): string {
  return ORDINAL_WORDS[word] ?? `${word.replace(/y$/, 'ie')}th`;
}

function capitalize(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function counting(value: number, digits: string, ten: string): string {
  if (value >= 100) return String(value);
  const [tens, ones] = [Math.floor(value / 10), value % 10];
  return (tens > 1 ? digits.charAt(tens) : '') + (tens ? ten : '') + (ones ? digits[ones] : '');
}

function hebrew(value: number): string {
  if (value >= 500) return String(value);
  const hundreds = 'קרשת'.charAt(Math.floor(value / 100) - 1);
  const tens = 'יכלמנסעפצ'.charAt((Math.floor(value / 10) % 10) - 1);
  const ones = 'אבגדהוזחט'.charAt((value % 10) - 1);
  // Fifteen and sixteen are written as nine and six, and nine and seven.
  return hundreds + (tens + ones).replace('יה', 'טו').replace('יו', 'טז');
}
