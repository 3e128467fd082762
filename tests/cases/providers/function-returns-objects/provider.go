package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type item struct {
	Name string `tfsdk:"name"`
	Size *int64 `tfsdk:"size"`
}

var itemType = types.ObjectType{AttrTypes: map[string]attr.Type{"name": types.StringType, "size": types.Int64Type}}

type indexFunction struct{}

func (r *indexFunction) Metadata(ctx context.Context, req function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = "index"
}

func (r *indexFunction) Definition(ctx context.Context, req function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition = function.Definition{
		Parameters: []function.Parameter{function.SetParameter{Name: "items", ElementType: itemType}},
		Return:     function.MapReturn{ElementType: itemType},
	}
}

func (r *indexFunction) Run(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
	var items []item
	resp.Error = req.Arguments.GetArgument(ctx, 0, &items)
	byName := make(map[string]item, len(items))
	for _, one := range items {
		byName[one.Name] = one
	}
	resp.Error = function.ConcatFuncErrors(resp.Error, resp.Result.Set(ctx, byName))
}
