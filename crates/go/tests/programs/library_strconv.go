package main

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"strconv"
)

func main() {
	for _, s := range []string{"", "0", "-0", "+7", "-128", "128", "0x1F", "0b1_1", "017", "1_000", "_1", "1.5", " 1", "+-1",
		"9223372036854775807", "9223372036854775808", "-9223372036854775809", "99999999999999999999", "1e3", "1e999", ".5",
		"5.", "Inf", "-infinity", "nan", "+nan", "true", "T", "yes"} {
		fmt.Println(strconv.Atoi(s))
		fmt.Println(strconv.ParseInt(s, 0, 8))
		fmt.Println(strconv.ParseUint(s, 16, 64))
		fmt.Println(strconv.ParseBool(s))
		if s != "0x1F" {
			fmt.Println(strconv.ParseFloat(s, 32))
		}
	}
	_, err := strconv.ParseInt("300", 10, 8)
	var number *strconv.NumError
	fmt.Println(errors.Is(err, strconv.ErrRange), errors.As(err, &number), number.Func, number.Num)
	fmt.Println(strconv.Itoa(-5), strconv.FormatInt(-255, 16), strconv.FormatUint(math.MaxUint64, 2), strconv.FormatBool(true))
	fmt.Println(strconv.FormatFloat(0.1, 'f', -1, 64), strconv.FormatFloat(1234.5678, 'e', 2, 64), strconv.FormatFloat(1e21, 'g', -1, 32))
	fmt.Println(strconv.Quote("é\n\""), strconv.QuoteToASCII("é"), strconv.QuoteRune('\''), strconv.QuoteRune('"'))
	fmt.Println(strconv.Unquote(`"a\tb"`))
	fmt.Println(strconv.Unquote(`a`))
	fmt.Println(string(strconv.AppendInt([]byte("n="), 42, 10)), string(strconv.AppendQuote(nil, "q")))

	fmt.Println(math.MaxInt8, math.MinInt32, math.MaxInt, math.MaxUint32, math.MaxFloat32, math.Pi, float64(math.MaxInt64))
	for _, x := range []float64{-2.5, -0.5, 0, 0.5, 2.5, 1000, 1024, math.Inf(1), math.NaN()} {
		fmt.Println(math.Abs(x), math.Floor(x), math.Ceil(x), math.Round(x), math.RoundToEven(x), math.Trunc(x), math.Sqrt(x),
			math.Max(x, 1), math.Min(x, 1), math.Mod(x, 2), math.Pow(x, 3), math.Pow(x, -2), math.IsInf(x, 0), math.IsNaN(x))
		fmt.Println(math.Log(x), math.Log2(x), math.Log10(x))
	}
	var digits uint64
	for x := 0.37; x < 900; x += 0.83 {
		digits = digits*31 + math.Float64bits(math.Log2(x)) + 7*math.Float64bits(math.Log10(x))
	}
	fmt.Println(digits)
	fmt.Println(math.Pow10(3), math.Pow10(-2), math.Pow10(40), math.Pow(10, 6), math.Log2(1<<20), math.Float64bits(1))
	fmt.Println(bits.OnesCount(255), bits.Len32(256), bits.LeadingZeros16(1), bits.TrailingZeros8(0))
}
