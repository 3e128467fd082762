// Packages errors and context.
package main

import (
	"context"
	"errors"
	"fmt"
)

var ErrBase = errors.New("base")

type Coded struct{ Code int }

func (c *Coded) Error() string        { return fmt.Sprint("code ", c.Code) }
func (c *Coded) Is(target error) bool { return c.Code == 404 && target == ErrBase }

type key struct{}

func main() {
	wrapped := fmt.Errorf("outer: %w", fmt.Errorf("inner: %w", ErrBase))
	fmt.Println(wrapped, errors.Is(wrapped, ErrBase), errors.Is(wrapped, errors.New("base")), errors.Unwrap(errors.Unwrap(wrapped)) == ErrBase)
	fmt.Println(errors.Is(fmt.Errorf("%v", ErrBase), ErrBase), errors.Is(nil, nil), errors.Is(&Coded{404}, ErrBase), errors.Unwrap(ErrBase))
	joined := errors.Join(nil, wrapped, fmt.Errorf("%w and %w", ErrBase, &Coded{7}))
	var coded *Coded
	fmt.Println(joined, errors.As(joined, &coded), errors.Join(nil) == nil, errors.As(ErrBase, &coded))
	fmt.Println(coded.Code)
	fmt.Println(errors.AsType[*Coded](joined))
	fmt.Printf("%T %q\n", wrapped, wrapped)

	ctx, cancel := context.WithCancel(context.WithValue(context.Background(), key{}, "held"))
	below := context.WithValue(ctx, "other", 1)
	fmt.Println(below.Value(key{}), below.Value("none"), below.Err())
	cancel()
	fmt.Println(below.Err(), errors.Is(ctx.Err(), context.Canceled), context.WithoutCancel(ctx).Err())
}
