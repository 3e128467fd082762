package main

import (
	"fmt"
	"regexp"
	"unicode"
)

var blocks = [][2]rune{
	{0, 0x2af}, {0x300, 0x36f}, {0x388, 0x38a}, {0x38e, 0x3a1}, {0x3a3, 0x3f5}, {0x400, 0x481}, {0x48a, 0x52f},
	{0x5d0, 0x5ea}, {0x620, 0x64a}, {0x660, 0x669}, {0x1e00, 0x1eff}, {0x2000, 0x2029}, {0x2030, 0x2043},
	{0x20a0, 0x20bf}, {0x2190, 0x22ff}, {0x2600, 0x2767}, {0x3000, 0x3003}, {0x3008, 0x3011}, {0x3041, 0x3096},
	{0x30a1, 0x30fa}, {0x9ff0, 0x9fff}, {0xd7a0, 0xd7a3}, {0xfe00, 0xfe0f}, {0x1f300, 0x1f6d7}, {0x1f900, 0x1f9ff},
}

func main() {
	tests := []func(rune) bool{
		unicode.IsLetter, unicode.IsUpper, unicode.IsLower, unicode.IsDigit, unicode.IsNumber, unicode.IsMark,
		unicode.IsPunct, unicode.IsSymbol, unicode.IsSpace, unicode.IsControl,
	}
	pattern := regexp.MustCompile(`[\p{Lu}\pN\p{Z}]|[^\PP]`)
	for _, block := range blocks {
		var classes, cases, matches uint32
		for r := block[0]; r <= block[1]; r++ {
			for _, test := range tests {
				classes *= 31
				if test(r) {
					classes++
				}
			}
			cases = cases*31 + uint32(unicode.ToUpper(r)+3*unicode.ToLower(r)+7*unicode.ToTitle(r))
			matches *= 31
			if pattern.MatchString(string(r)) {
				matches++
			}
		}
		fmt.Printf("%x %d %d %d\n", block[0], classes, cases, matches)
	}
	fmt.Println(unicode.Is(unicode.Upper, 'É'), unicode.In('7', unicode.Letter, unicode.Digit), unicode.MaxASCII)
}
