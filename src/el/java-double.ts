/**
 * `Double.toString` of Java 8 to 18. Its digits always read back as the same double but are not always the fewest that
 * do (2e23 is 1.9999999999999998E23), so JavaScript's own are used only where the two are known to agree.
 */
export function formatDouble(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  if (value < 0 || Object.is(value, -0)) return `-${formatDouble(-value)}`;
  if (value < 1e7 && Number.isInteger(value)) return `${value}.0`;
  const plain = value >= 1e-3 && value < 1e7;
  if (plain && String(value).length <= 15) return String(value);
  const { digits, exponent } = decimalOf(value);
  if (!plain) return `${digits[0]}.${digits.slice(1) || "0"}E${exponent}`;
  if (exponent < 0) return `0.${"0".repeat(-exponent - 1)}${digits}`;
  return `${digits.slice(0, exponent + 1)}.${digits.slice(exponent + 1)}`;
}

/** `d.ddd` times ten to the `exponent`. */
interface Decimal {
  readonly digits: string;
  readonly exponent: number;
}

/** `odd` times two to the `lowest`. `highest` is the place of its top bit, and `unit` that of the double's last. */
interface Binary {
  readonly odd: bigint;
  readonly lowest: number;
  readonly highest: number;
  readonly unit: number;
}

const bitLength = (value: bigint): number => value.toString(2).length;

function binaryOf(value: number): Binary {
  const bits = new BigUint64Array(Float64Array.of(value).buffer)[0] as bigint;
  const biased = Number(bits >> 52n);
  const mantissa = BigInt.asUintN(52, bits) | (biased === 0 ? 0n : 1n << 52n);
  const unit = Math.max(biased, 1) - 1075;
  const zeros = bitLength(mantissa & -mantissa) - 1;
  return { odd: mantissa >> BigInt(zeros), lowest: unit + zeros, highest: unit + bitLength(mantissa) - 1, unit };
}

function decimalOf(value: number): Decimal {
  const binary = binaryOf(value);
  if (binary.lowest < 0 || binary.highest > 62) return generateDigits(binary);
  // A double that fits a long is printed as that long, less the digits that are below its precision.
  const dropped = binary.unit > 2 ? String(2 ** (binary.unit - 2)).length - 1 : 0;
  const scale = 10n ** BigInt(dropped);
  const digits = String((BigInt(value) + scale / 2n) / scale);
  return { digits: digits.replace(/0+$/, ""), exponent: digits.length + dropped - 1 };
}

/** Steele and White's method: divide out digits until what is left is within half a unit of the double. */
function generateDigits({ odd, lowest, highest, unit }: Binary): Decimal {
  const leading = Number(odd) / 2 ** (highest - lowest);
  let exponent = Math.floor((leading - 1.5) * 0.289529654 + 0.176091259 + highest * 0.301029995663981);
  const [up, down] = [Math.max(0, -exponent), Math.max(0, exponent)];
  const twos = { rest: lowest + up, divisor: down, margin: unit + up - (odd === 1n ? 2 : 1) };
  const common = Math.min(twos.rest, twos.divisor, twos.margin);
  const scale = (fives: number, shift: number): bigint => (5n ** BigInt(fives)) << BigInt(shift - common);
  const divisor = scale(down, twos.divisor);
  const limit = divisor * 10n;
  let rest = odd * scale(up, twos.rest);
  let margin = scale(up, twos.margin);

  // Java works in an int or a long when it can, where sums may overflow and a tie counts differently.
  const fiveBits = (power: number): number => (power === 0 ? 0 : bitLength(5n ** BigInt(power)));
  const needed = Math.max(bitLength(odd) + twos.rest + fiveBits(up), twos.divisor + 1 + fiveBits(down + 1)) - common;
  const width = [32, 64].find((bits) => needed < bits);
  const fit = (sum: bigint): bigint => (width ? BigInt.asIntN(width, sum) : sum);

  let digits = "";
  let [low, high] = [false, false];
  for (let first = true; !low && !high; first = false) {
    const digit = rest / divisor;
    rest = (rest % divisor) * 10n;
    margin = fit(margin * 10n);
    const overflowed = !first && margin <= 0n;
    low = overflowed || rest < margin;
    high = overflowed || (width ? fit(rest + margin) > limit : rest + margin >= limit);
    if (first && digit === 0n && !high) exponent--;
    else digits += digit;
    if (first && (exponent < -3 || exponent >= 8)) [low, high] = [false, false];
  }
  const pastHalf = fit(rest * 2n - limit);
  const roundsUp = high && (!low || pastHalf > 0n || (pastHalf === 0n && Number(digits.at(-1)) % 2 === 1));
  if (!roundsUp) return { digits, exponent };
  const rounded = String(BigInt(digits) + 1n).padStart(digits.length, "0");
  return { digits: rounded.slice(0, digits.length), exponent: exponent + rounded.length - digits.length };
}
