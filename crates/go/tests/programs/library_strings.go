package main

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func main() {
	texts := []string{"", " ", "a", "a,b,,c,", "  héllo, Wörld\t\n", "ǆ ß İ", "a\xffb\xfe\xfd", "one\ntwo\n\nthree"}
	for _, s := range texts {
		for _, t := range []string{"", ",", "a", "ö,", "l"} {
			fmt.Println(strings.Index(s, t), strings.LastIndex(s, t), strings.IndexAny(s, t), strings.LastIndexAny(s, t),
				strings.Contains(s, t), strings.ContainsAny(s, t), strings.Count(s, t), strings.Compare(s, t),
				strings.HasPrefix(s, t), strings.HasSuffix(s, t))
			fmt.Printf("%q %q %q %q %q\n", strings.Split(s, t), strings.SplitN(s, t, 2), strings.SplitAfter(s, t),
				strings.SplitAfterN(s, t, 3), slices.Collect(strings.SplitSeq(s, t)))
			fmt.Printf("%q %q %q %q %q %q %q\n", strings.Trim(s, t), strings.TrimLeft(s, t), strings.TrimRight(s, t),
				strings.TrimPrefix(s, t), strings.TrimSuffix(s, t), strings.ReplaceAll(s, t, "-"), strings.Replace(s, t, "<>", 2))
			before, after, found := strings.Cut(s, t)
			rest, cut := strings.CutSuffix(s, t)
			fmt.Printf("%q %q %v %q %v %q\n", before, after, found, rest, cut, bytes.Split([]byte(s), []byte(t)))
		}
		fmt.Printf("%q %q %q %q %q\n", strings.ToUpper(s), strings.ToLower(s), strings.ToTitle(s), strings.Title(s), strings.TrimSpace(s))
		fmt.Printf("%q %q %q\n", strings.Fields(s), strings.FieldsFunc(s, unicode.IsPunct), slices.Collect(strings.Lines(s)))
		fmt.Printf("%q %q %q\n", strings.ToValidUTF8(s, "?"), strings.TrimFunc(s, unicode.IsLetter), bytes.TrimSpace([]byte(s)))
		fmt.Println(strings.IndexByte(s, 'b'), strings.IndexRune(s, 'ö'), strings.IndexFunc(s, unicode.IsUpper),
			strings.LastIndexFunc(s, unicode.IsSpace), strings.EqualFold(s, strings.ToUpper(s)))
		first, size := utf8.DecodeRuneInString(s)
		last, lastSize := utf8.DecodeLastRuneInString(s)
		fmt.Println(utf8.RuneCountInString(s), utf8.ValidString(s), first, size, last, lastSize)
		fmt.Printf("%q\n", strings.NewReplacer("a", "1", "ll", "L", "l", "", "", "_").Replace(s))
	}
	fmt.Println(strings.Map(func(r rune) rune {
		if r == 'b' {
			return -1
		}
		return r + 1
	}, "abc"), strings.Repeat("ab", 3), strings.Join([]string{"x", "y"}, ", "), strings.SplitN("a", "", 0) == nil)

	var builder strings.Builder
	builder.WriteString("n=")
	builder.WriteRune('é')
	builder.WriteByte('!')
	fmt.Fprintf(&builder, "%03d", 7)
	fmt.Println(builder.String(), builder.Len())

	var absent *bytes.Buffer
	fmt.Println(absent.String(), absent)
	buffer := bytes.NewBufferString("one\ntwo")
	fmt.Println(buffer.ReadString('\n'))
	fmt.Println(buffer.ReadString('\n'))
	copied, err := io.Copy(buffer, io.NopCloser(strings.NewReader("again")))
	all, _ := io.ReadAll(buffer)
	_, end := buffer.ReadByte()
	fmt.Println(copied, err, string(all), end == io.EOF, bytes.Equal(all, []byte("again")))

	shared := []byte("key=value")
	_, value, _ := bytes.Cut(shared, []byte("="))
	value[0] = 'V'
	fmt.Println(string(shared), utf8.AppendRune(nil, '€'), utf8.RuneLen('€'))
}
