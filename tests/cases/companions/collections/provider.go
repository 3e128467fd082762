package provider

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	"github.com/hashicorp/terraform-plugin-framework-validators/float64validator"
	"github.com/hashicorp/terraform-plugin-framework-validators/int64validator"
	"github.com/hashicorp/terraform-plugin-framework-validators/listvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/mapvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/objectvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/setvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type collectionsResource struct{}

func (r *collectionsResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_collections"
}

func (r *collectionsResource) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"label": schema.StringAttribute{Optional: true},
			"list": schema.ListAttribute{ElementType: types.StringType, Optional: true, Validators: []validator.List{
				listvalidator.SizeAtLeast(1),
				listvalidator.SizeAtMost(2),
				listvalidator.SizeBetween(1, 2),
				listvalidator.NoNullValues(),
				listvalidator.ValueStringsAre(stringvalidator.LengthAtMost(1), stringvalidator.NoneOf("bb")),
				listvalidator.ValueInt64sAre(int64validator.AtLeast(1)),
				listvalidator.UniqueValues(),
				listvalidator.IsRequired(),
			}},
			"set": schema.SetAttribute{ElementType: types.StringType, Optional: true, Validators: []validator.Set{
				setvalidator.SizeAtLeast(1),
				setvalidator.SizeAtMost(2),
				setvalidator.SizeBetween(1, 2),
				setvalidator.NoNullValues(),
				setvalidator.ValueStringsAre(stringvalidator.LengthAtMost(1), stringvalidator.NoneOf("bb")),
				setvalidator.ValueInt64sAre(int64validator.AtLeast(1)),
				setvalidator.IsRequired(),
			}},
			"map": schema.MapAttribute{ElementType: types.StringType, Optional: true, Validators: []validator.Map{
				mapvalidator.SizeAtLeast(1),
				mapvalidator.SizeAtMost(2),
				mapvalidator.SizeBetween(1, 2),
				mapvalidator.NoNullValues(),
				mapvalidator.ValueStringsAre(stringvalidator.LengthAtMost(1), stringvalidator.NoneOf("bb")),
				mapvalidator.ValueInt64sAre(int64validator.AtLeast(1)),
				mapvalidator.KeysAre(stringvalidator.LengthAtMost(1)),
			}},
			"grid": schema.ListAttribute{ElementType: types.ListType{ElemType: types.Float64Type}, Optional: true, Validators: []validator.List{
				listvalidator.UniqueValues(),
				listvalidator.ValueListsAre(listvalidator.ValueFloat64sAre(float64validator.AtMost(1)), listvalidator.SizeAtLeast(1)),
			}},
			"documents": schema.SetAttribute{ElementType: jsontypes.NormalizedType{}, Optional: true, Validators: []validator.Set{
				setvalidator.ValueStringsAre(stringvalidator.LengthAtMost(2)),
			}},
			"object": schema.ObjectAttribute{AttributeTypes: map[string]attr.Type{"a": types.StringType}, Optional: true, Validators: []validator.Object{
				objectvalidator.IsRequired(),
			}},
		},
	}
}

// ValidateConfig calls each validator again, and reports every verdict in the provider's own words.
func (r *collectionsResource) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var declared resource.SchemaResponse
	r.Schema(ctx, resource.SchemaRequest{}, &declared)
	var label types.String
	req.Config.GetAttribute(ctx, path.Root("label"), &label)
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(declared.Schema.Attributes)) {
		at := path.Root(name)
		report := func(each validator.Describer, found diag.Diagnostics) {
			lines = append(lines, name+" "+verdict(found))
		}
		switch attribute := declared.Schema.Attributes[name].(type) {
		case schema.ListAttribute:
			request := validator.ListRequest{Path: at, PathExpression: at.Expression(), Config: req.Config}
			req.Config.GetAttribute(ctx, at, &request.ConfigValue)
			for _, each := range attribute.Validators {
				var response validator.ListResponse
				each.ValidateList(ctx, request, &response)
				report(each, response.Diagnostics)
			}
		case schema.SetAttribute:
			request := validator.SetRequest{Path: at, PathExpression: at.Expression(), Config: req.Config}
			req.Config.GetAttribute(ctx, at, &request.ConfigValue)
			for _, each := range attribute.Validators {
				var response validator.SetResponse
				each.ValidateSet(ctx, request, &response)
				report(each, response.Diagnostics)
			}
		case schema.MapAttribute:
			request := validator.MapRequest{Path: at, PathExpression: at.Expression(), Config: req.Config}
			req.Config.GetAttribute(ctx, at, &request.ConfigValue)
			for _, each := range attribute.Validators {
				var response validator.MapResponse
				each.ValidateMap(ctx, request, &response)
				report(each, response.Diagnostics)
			}
		case schema.ObjectAttribute:
			request := validator.ObjectRequest{Path: at, PathExpression: at.Expression(), Config: req.Config}
			req.Config.GetAttribute(ctx, at, &request.ConfigValue)
			for _, each := range attribute.Validators {
				var response validator.ObjectResponse
				each.ValidateObject(ctx, request, &response)
				report(each, response.Diagnostics)
			}
		}
	}
	resp.Diagnostics.AddError("Verdicts", label.ValueString()+"\n"+strings.Join(lines, "\n"))
}

// verdict lists the title and path of each diagnostic.
func verdict(found diag.Diagnostics) string {
	var lines []string
	for _, one := range found {
		line := one.Summary()
		if placed, ok := one.(diag.DiagnosticWithPath); ok {
			line += " at " + placed.Path().String()
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	return "[" + strings.Join(lines, "; ") + "]"
}
