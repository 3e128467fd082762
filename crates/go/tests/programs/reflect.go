// Package reflect, as helpers that walk models use it.
package main

import (
	"fmt"
	"reflect"
)

type Meta struct {
	ID string `tfsdk:"id" json:"id,omitempty"`
}

type Model struct {
	Meta
	Count  *int `tfsdk:"count"`
	Tags   map[string]float64
	Items  []Meta
	Any    any
	hidden bool
}

func (m Model) Greet(name string) (string, error) { return name + m.ID, nil }

type Ring struct{ Next *Ring }

func main() {
	model := Model{Meta: Meta{"a"}, Items: []Meta{{"x"}}, Any: 3}
	v := reflect.ValueOf(&model).Elem()
	t := v.Type()
	fmt.Println(t, t.Name(), t.Kind(), t.PkgPath(), t == reflect.TypeFor[Model](), reflect.TypeOf(nil) == nil, reflect.TypeOf(1).Name())
	for i := range t.NumField() {
		f := t.Field(i)
		fmt.Println(f.Name, f.Type, f.Type.Kind(), f.Tag.Get("tfsdk"), f.Anonymous, f.IsExported(), f.PkgPath, v.Field(i).CanSet(), v.Field(i).IsZero())
	}
	for _, f := range reflect.VisibleFields(t) {
		fmt.Print(f.Name, f.Index, " ")
	}
	id, found := t.FieldByName("ID")
	fmt.Println(id.Index, found, v.FieldByName("None").IsValid())
	fmt.Println(id.Tag.Lookup("json"))

	v.FieldByName("ID").SetString("b")
	count := v.FieldByName("Count")
	fmt.Println(count.IsNil(), count.Kind() == reflect.Ptr, reflect.Ptr, reflect.UnsafePointer, reflect.Kind(99))
	count.Set(reflect.New(count.Type().Elem()))
	count.Elem().SetInt(9)
	tags := v.FieldByName("Tags")
	tags.Set(reflect.MakeMap(tags.Type()))
	tags.SetMapIndex(reflect.ValueOf("k"), reflect.ValueOf(2).Convert(tags.Type().Elem()))
	items := v.FieldByName("Items")
	items.Set(reflect.Append(items, reflect.Zero(items.Type().Elem())))
	items.Index(1).Addr().Interface().(*Meta).ID = "y"
	fmt.Println(model.ID, *model.Count, model.Tags, model.Items, items.Len(), tags.MapKeys(), tags.MapIndex(reflect.ValueOf("k")).Float())
	for entries := tags.MapRange(); entries.Next(); {
		fmt.Println(entries.Key().String(), entries.Value())
	}
	held := v.FieldByName("Any")
	fmt.Println(held.Kind(), held.Elem().Kind(), held.Elem().Int(), held.String(), reflect.Indirect(count).Interface())
	results := v.MethodByName("Greet").Call([]reflect.Value{reflect.ValueOf("hi ")})
	fmt.Println(results[0], results[1].IsNil(), v.MethodByName("None").IsValid())
	fmt.Println(t.Implements(reflect.TypeOf((*error)(nil)).Elem()), t.Comparable(), reflect.TypeOf(1).ConvertibleTo(reflect.TypeOf(1.5)), t.AssignableTo(t))

	a, b := &Ring{}, &Ring{}
	a.Next, b.Next = a, b
	fmt.Println(reflect.DeepEqual(a, b), reflect.DeepEqual(model, model), reflect.DeepEqual([]int{}, []int(nil)), reflect.DeepEqual(1, int64(1)))
	fmt.Println(reflect.DeepEqual(map[string]any{"a": []any{1}}, map[string]any{"a": []any{1}}), reflect.DeepEqual(map[int]int{1: 1}, map[int]int{2: 1}))
}
