package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"time"
)

type Base struct {
	ID     int    `json:"id"`
	Hidden string `json:"name"`
}

type Level int

func (l Level) MarshalJSON() ([]byte, error) {
	if l < 0 {
		return nil, errors.New("negative")
	}
	return []byte(fmt.Sprintf(`{ "level": %d }`, int(l))), nil
}

func (l *Level) UnmarshalJSON(text []byte) error {
	*l = Level(len(text))
	return nil
}

type Record struct {
	Base
	Name    string          `json:"name"`
	Tags    []string        `json:"tags,omitempty"`
	Count   int8            `json:"count,string"`
	Next    *Record         `json:"next,omitempty"`
	Raw     json.RawMessage `json:"raw,omitempty"`
	Sizes   map[int]float32 `json:"sizes"`
	When    time.Time       `json:"when,omitzero"`
	Extra   any             `json:"extra,omitempty"`
	Level   Level           `json:",omitempty"`
	Data    []byte          `json:"data,omitempty"`
	Pair    [2]bool         `json:"pair,omitzero"`
	Skipped string          `json:"-"`
	private int
}

func show(value any) {
	text, err := json.Marshal(value)
	fmt.Println(string(text), err)
}

func main() {
	for _, text := range []string{
		``, ` `, `null`, `tru`, `nul!`, `-`, `01`, `1.`, `1e`, `1e999`, `-0.50E+1`, `"a`, `"\q"`, `"\u12x"`, "\"\n\"", `[1,]`, `[1 2]`, `[`,
		`{"a" 1}`, `{"a":1,}`, `{"a":1 "b"}`, `{a}`, `{} x`, `'a'`, "\xef\xbb\xbf1", `"\ud83d\ude00\ud83dx\/é<"`, "\"\xff\"",
		`{"b":[1,2.5,{}],"a":{"x":null},"b":[[],1e21,1e-7,true]}`,
	} {
		var value any
		err := json.Unmarshal([]byte(text), &value)
		fmt.Printf("%v %T %v: ", json.Valid([]byte(text)), value, err)
		show(value)
	}
	for _, text := range []string{
		`{"ID":1,"NAME":"n","tags":["a",null],"count":"7","next":{"name":"m"},"raw":[ 1, "<" ],"sizes":{"10":0.1,"9":2}}`,
		`{"when":"2024-02-29T12:00:00.5+02:00","extra":0,"level":"abc","data":"aGk=","pair":[true,false,true],"Skipped":"x"}`,
		`{"name":1,"id":2}`, `{"id":1.5}`, `{"next":{"tags":{}}}`, `{"count":"300"}`, `{"count":3}`, `{"sizes":{"x":1}}`, `{"data":"!"}`,
		`{"when":"soon"}`, `[]`,
	} {
		var record Record
		fmt.Println(json.Unmarshal([]byte(text), &record))
		show(record)
	}
	show(map[string]any{"z": nil, "a": []int(nil), "\u2028\x01\x7f": struct{}{}, "n": json.Number("1.0")})
	show(math.NaN())
	show([]Level{-1})
	show(map[bool]int{})
	fmt.Println(json.Unmarshal([]byte(`1`), nil), json.Unmarshal([]byte(`1`), Base{}))
	var syntax *json.SyntaxError
	fmt.Println(errors.As(json.Unmarshal([]byte(`[1}`), new(any)), &syntax), syntax.Offset)

	indented, _ := json.MarshalIndent(map[string]any{"a": []any{1, "x,{", []int{}}, "b": map[string]int{}}, ">", "  ")
	fmt.Println(string(indented))
	var buffer bytes.Buffer
	fmt.Println(json.Compact(&buffer, []byte(` { "a b" : [ "\" " ] } `)), buffer.String())
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "\t")
	fmt.Println(encoder.Encode([]string{"<&>"}), buffer.String())

	decoder := json.NewDecoder(strings.NewReader(`{"n": 12345678901234567890.0} {"id":1,"other":2} [`))
	decoder.UseNumber()
	decoder.DisallowUnknownFields()
	var first map[string]any
	fmt.Println(decoder.Decode(&first), first["n"].(json.Number).String(), decoder.More())
	fmt.Println(decoder.Decode(&Base{}), decoder.Decode(&first))
	fmt.Println(json.NewDecoder(strings.NewReader(" ")).Decode(&first) == io.EOF)
}
