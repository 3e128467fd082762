package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"
)

type Tier string

const (
	Free Tier = "free"
	Paid Tier = "paid"
)

func (Tier) Values() []Tier { return []Tier{Free, Paid} }

func values[T interface {
	~string
	Values() []T
}]() (out []string) {
	var zero T
	for _, v := range zero.Values() {
		out = append(out, string(v))
	}
	return out
}

type Audit struct {
	Created *time.Time `json:"created,omitempty"`
	Wait    time.Duration
}

type Rule struct {
	Audit
	Name    string          `json:"name" tfsdk:"name"`
	Ports   []int64         `json:"ports,omitzero" tfsdk:"ports"`
	Extra   json.RawMessage `json:"extra,omitempty"`
	Size    json.Number     `json:"size,omitempty"`
	Count   int             `json:"count,string"`
	Ignored string          `json:"-"`
	Next    *Rule           `json:"next"`
}

type apiError struct{ status int }

func (e apiError) Error() string { return "status " + strconv.Itoa(e.status) }

var (
	errGone  = errors.New("gone")
	upper    = regexp.MustCompile(`([a-z0-9])([A-Z])`)
	defaults = sync.OnceValue(func() map[string]any { return map[string]any{"a": 1} })
)

func normalize(v any) any {
	switch v := v.(type) {
	case map[string]any:
		for key, child := range v {
			if child == nil {
				delete(v, key)
				continue
			}
			v[key] = normalize(child)
		}
	case []any:
		sort.Slice(v, func(i, j int) bool { return fmt.Sprint(v[i]) < fmt.Sprint(v[j]) })
	case float64, bool:
		return fmt.Sprintf("%v", v)
	}
	return v
}

func fieldByTag(model any, tag string) (reflect.Value, bool) {
	v := reflect.Indirect(reflect.ValueOf(model))
	for i := range v.NumField() {
		if name, _, _ := strings.Cut(v.Type().Field(i).Tag.Get("tfsdk"), ","); name == tag {
			return v.Field(i), true
		}
	}
	return reflect.Value{}, false
}

type key struct{}

func main() {
	fmt.Printf("%q %v %s\n", values[Tier](), Free.Values(), strings.Join(values[Tier](), "`, `"))

	var document any
	fmt.Println(json.Unmarshal([]byte(`{"b":[3,1e21,"x"],"a":null,"c":{"d":1000000,"e":0.00001}}`), &document))
	text, _ := json.MarshalIndent(normalize(document), "", " ")
	fmt.Println(string(text))
	var rule Rule
	fmt.Println(json.Unmarshal([]byte(`{"NAME":"<a>","count":"3","extra":{ "k": 1 },"size":1.50,"Wait":5,"next":{"ports":[]}}`), &rule))
	text, _ = json.Marshal(&rule)
	fmt.Println(string(text), json.Unmarshal([]byte(`{"ports":["x"]}`), &rule), json.Unmarshal([]byte(`{"a" 1}`), &rule))
	var compact bytes.Buffer
	fmt.Println(json.Compact(&compact, []byte("[ 1, {\"a\" : 2} ]")), compact.String())

	if field, ok := fieldByTag(&rule, "name"); ok && field.CanSet() {
		field.Set(reflect.ValueOf("renamed"))
	}
	has := reflect.ValueOf(Free).MethodByName("Values").IsValid()
	fmt.Println(rule.Name, has, reflect.DeepEqual(rule.Next.Ports, []int64{}), reflect.ValueOf(rule.Audit).IsZero())

	err := fmt.Errorf("reading %q: %w", rule.Name, errors.Join(apiError{404}, errGone))
	var status apiError
	fmt.Println(errors.Is(err, errGone), errors.As(err, &status), status.status, err)
	_, err = strconv.ParseInt("99999999999", 10, 32)
	fmt.Println(errors.Is(err, strconv.ErrRange), err)

	fmt.Println(strings.ToLower(upper.ReplaceAllString("maxNodeCount2Go", "${1}_${2}")))
	fmt.Println(strings.FieldsFunc("a-b_c d", func(r rune) bool { return !unicode.IsLetter(r) }), strings.Title("a b"))
	rules := []Rule{{Name: "b", Count: 1}, {Name: "a", Count: 2}, {Name: "a", Count: 1}}
	slices.SortFunc(rules, func(a, b Rule) int { return cmp.Or(cmp.Compare(a.Name, b.Name), a.Count-b.Count) })
	for i := range rules {
		rules[i].Count *= 10
		fmt.Print(rules[i].Name, rules[i].Count, " ")
	}
	at, found := slices.BinarySearchFunc(rules, "b", func(r Rule, name string) int { return strings.Compare(r.Name, name) })
	merged := maps.Clone(defaults())
	maps.Copy(merged, map[string]any{"b": []string{"c"}})
	fmt.Printf("%v %v %#v %v\n", at, found, merged, defaults())

	base, _ := url.Parse("https://user@example.com:8443/api/v1/?q=a+b#top")
	fmt.Println(base.Hostname(), base.Port(), base.Query().Get("q"), base.JoinPath("x y"))

	ctx := context.WithValue(context.Background(), key{}, &rule)
	stored, _ := ctx.Value(key{}).(*Rule)
	when, _ := time.Parse(time.RFC3339, "2024-01-31T23:30:00+02:00")
	fmt.Println(stored.Name, when.AddDate(0, 1, 0).UTC().Format(time.DateTime), (90 * time.Minute).Hours(), when.Weekday())
}
