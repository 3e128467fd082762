package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type halfFunction struct{}

func (f *halfFunction) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = "half"
}

func (f *halfFunction) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition = function.Definition{
		Parameters: []function.Parameter{function.Int64Parameter{Name: "number"}},
		Return:     function.Int64Return{},
	}
}

func (f *halfFunction) Run(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
	var number int64
	if resp.Error = req.Arguments.Get(ctx, &number); resp.Error != nil {
		return
	}
	switch number {
	case 1:
		resp.Error = function.NewArgumentFuncError(0, "it is odd")
	case 3:
		resp.Error = function.NewFuncError("no half")
	case 5:
		resp.Error = function.NewArgumentFuncError(4, "it is odd")
	case 9:
		resp.Error = resp.Result.Set(ctx, types.Int64Null())
	}
}
