package main

import (
	"fmt"
	"regexp"
	"strings"
)

func main() {
	patterns := []string{
		``, `a*`, `a+?b`, `^[a-z][a-z0-9-]{1,3}$`, `(?i)AB|c`, `(?m)^b$`, `(?s)a.b`, `\s`, `\bb\B`, `[[:upper:]\d]+`,
		`[^\W_]+`, `[]a]`, `[a-]`, `[\w-.]+`, `[[a]`, `[a&&b]`, `a{,2}`, `a{2}{`, `x{01}`, `\Qa.b\E+`, `\<a\>`, `\101|\x62|\x{e9}`,
		`(?P<first>a)(?<second>b)?`, `(a|ab)(c|bcd)?`, `(?U)a+`, `^*a`, `(?i:a)B`, `\pL+`, `[\p{L}\p{N}_.:/=+\-@]*`, `é.`, `(|a)+`,
		`(`, `)`, `[a`, `[b-a]`, `*`, `a**`, `a+*`, `(?=a)`, `(?<!a)b>`, `a{1001}`, `a{3,2}`, `(a{100}){100}`, `\1`, `\e`, `a\`,
		`[[:nope:]]`, `(?P<>a)`, `(?i-)`, `\xg`, `|+`, `[a-\d]`,
	}
	texts := []string{"", "aab", "a\nb\v", "ab-1 A.bb", "a.bb <a>", "abcd é! ]&", "a{,2}aa{x{01}"}
	for _, pattern := range patterns {
		re, err := regexp.Compile(pattern)
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Printf("%s %d %q\n", re, re.NumSubexp(), re.SubexpNames())
		for _, text := range texts {
			fmt.Printf("  %v %v %q %q %q %q\n", re.MatchString(text), re.FindAllStringSubmatchIndex(text, -1), re.FindStringSubmatch(text),
				re.ReplaceAllString(text, "<$1|${first}x|$1x|$$|$>"), re.Split(text, -1), re.Split(text, 2))
		}
	}
	word := regexp.MustCompile(`\w+`)
	fmt.Println(word.ReplaceAllStringFunc("one two", strings.ToUpper), word.ReplaceAllLiteralString("one", "$0"), word.FindString("  "))
	fmt.Printf("%q %q %v %v\n", word.FindAll([]byte("a b c"), 2), word.FindAllString("a b", -1), word.FindStringIndex(" a"), word.FindStringIndex("") == nil)
	fmt.Println(regexp.QuoteMeta("a.b[c]-$"))
	fmt.Println(regexp.MatchString(`^a`, "ab"))
	defer func() { fmt.Println(recover()) }()
	regexp.MustCompile(`a(`)
}
