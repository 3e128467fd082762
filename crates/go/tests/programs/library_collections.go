package main

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"sort"
	"strings"
	"sync"
)

type person struct {
	name string
	age  int
}

type byAge []person

func (p byAge) Len() int           { return len(p) }
func (p byAge) Less(i, j int) bool { return p[i].age < p[j].age }
func (p byAge) Swap(i, j int)      { p[i], p[j] = p[j], p[i] }

func squares(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range n {
			if !yield(i * i) {
				return
			}
		}
	}
}

func main() {
	var numbers []int
	for i := range 40 {
		numbers = append(numbers, i*37%23)
	}
	sorted := slices.Clone(numbers)
	slices.Sort(sorted)
	fmt.Println(sorted, slices.IsSorted(sorted), slices.Min(numbers), slices.Max(numbers), slices.Index(numbers, 5))
	fmt.Println(slices.BinarySearch(sorted, 11))
	fmt.Println(slices.Compact(sorted), sorted, sort.SearchInts([]int{1, 3, 5}, 4))
	sort.Sort(sort.Reverse(sort.IntSlice(numbers)))
	fmt.Println(numbers)

	people := []person{{"d", 3}, {"a", 2}, {"c", 3}, {"b", 1}, {"e", 2}}
	sort.Sort(byAge(people))
	fmt.Println(people)
	sort.Slice(people, func(i, j int) bool { return people[i].name > people[j].name })
	fmt.Println(people)
	slices.SortStableFunc(people, func(a, b person) int { return cmp.Or(cmp.Compare(b.age, a.age), strings.Compare(a.name, b.name)) })
	fmt.Println(people, slices.MaxFunc(people, func(a, b person) int { return a.age - b.age }))
	fmt.Println(slices.ContainsFunc(people, func(p person) bool { return p.age > 2 }), slices.Contains(people, person{"b", 1}))

	letters := []string{"a", "b", "c", "d"}
	shorter := slices.Delete(letters, 1, 3)
	fmt.Printf("%q %q\n", shorter, letters)
	fmt.Printf("%q %q\n", slices.Insert(shorter, 1, "x"), letters)
	fmt.Printf("%q\n", slices.Replace(slices.Concat(letters, nil, shorter), 0, 1, "y", "z"))
	fmt.Println(slices.DeleteFunc([]int{1, 2, 3, 4}, func(n int) bool { return n%2 == 0 }), slices.Repeat([]int{1, 2}, 2))
	fmt.Println(slices.Equal([]int{}, nil), slices.Compare([]int{1, 2}, []int{1}), slices.EqualFunc(letters[:1], []string{"A"}, strings.EqualFold))
	for i, chunk := range slices.Backward(slices.Collect(slices.Chunk(slices.Collect(squares(5)), 2))) {
		fmt.Println(i, chunk)
	}

	ages := map[string]int{"b": 2, "a": 1, "c": 3}
	clone := maps.Clone(ages)
	maps.DeleteFunc(clone, func(_ string, age int) bool { return age == 2 })
	fmt.Println(slices.Sorted(maps.Keys(ages)), slices.Sorted(maps.Values(clone)), maps.Equal(ages, clone))
	maps.Copy(clone, ages)
	fmt.Println(maps.Equal(ages, clone), maps.Collect(slices.All(letters[:2])), cmp.Or("", "fallback"))
	fmt.Printf("%T %v\n", slices.Collect(maps.Keys(map[int]bool{})), maps.Clone(map[int]int(nil)) == nil)

	var once sync.Once
	var guarded struct {
		sync.RWMutex
		cache sync.Map
	}
	answer := sync.OnceValue(func() int { fmt.Println("computed"); return 42 })
	for range 2 {
		guarded.Lock()
		once.Do(func() { fmt.Println("once") })
		fmt.Println(guarded.cache.LoadOrStore("key", answer()))
		guarded.Unlock()
	}
	fmt.Println(guarded.cache.LoadAndDelete("key"))
	fmt.Println(guarded.cache.Load("key"))
}
