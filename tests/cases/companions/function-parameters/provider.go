package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	"github.com/hashicorp/terraform-plugin-framework-validators/int64validator"
	"github.com/hashicorp/terraform-plugin-framework-validators/listvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type noteResource struct{}

func (r *noteResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_note"
}

func (r *noteResource) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"label": schema.StringAttribute{Optional: true},
		},
	}
}

type checkFunction struct{}

func (f *checkFunction) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = "check"
}

func (f *checkFunction) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition = function.Definition{
		Parameters: []function.Parameter{
			function.StringParameter{Name: "word", Validators: []function.StringParameterValidator{stringvalidator.LengthAtMost(2), stringvalidator.NoneOf("no")}},
			function.Int64Parameter{Name: "count", Validators: []function.Int64ParameterValidator{int64validator.Between(1, 3)}},
			function.ListParameter{Name: "items", ElementType: types.StringType, Validators: []function.ListParameterValidator{listvalidator.UniqueValues(), listvalidator.SizeAtLeast(1)}},
			function.StringParameter{Name: "document", CustomType: jsontypes.NormalizedType{}},
		},
		Return: function.StringReturn{},
	}
}

func (f *checkFunction) Run(ctx context.Context, _ function.RunRequest, resp *function.RunResponse) {
	resp.Error = resp.Result.Set(ctx, "fine")
}
