package provider

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework-validators/boolvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/dynamicvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/int32validator"
	"github.com/hashicorp/terraform-plugin-framework-validators/int64validator"
	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type relationsResource struct{}

func (r *relationsResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_relations"
}

func (r *relationsResource) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"label": schema.StringAttribute{Optional: true},
			"a": schema.StringAttribute{Optional: true, Validators: []validator.String{
				stringvalidator.AlsoRequires(path.MatchRoot("b"), path.MatchRoot("c")),
				stringvalidator.ConflictsWith(path.MatchRoot("b"), path.MatchRoot("c")),
				stringvalidator.AtLeastOneOf(path.MatchRoot("b"), path.MatchRoot("c")),
				stringvalidator.ExactlyOneOf(path.MatchRoot("b"), path.MatchRoot("c")),
			}},
			"b": schema.BoolAttribute{Optional: true, Validators: []validator.Bool{
				boolvalidator.ExactlyOneOf(path.MatchRoot("a"), path.MatchRoot("b")),
			}},
			"c": schema.StringAttribute{Optional: true},
			"any": schema.DynamicAttribute{Optional: true, Validators: []validator.Dynamic{
				dynamicvalidator.ConflictsWith(path.MatchRoot("a")),
				dynamicvalidator.AlsoRequires(path.MatchRoot("rows").AtAnyListIndex().AtName("y")),
				dynamicvalidator.AtLeastOneOf(path.MatchRoot("nowhere")),
			}},
			"total": schema.Int64Attribute{Optional: true, Validators: []validator.Int64{
				int64validator.AtLeastSumOf(path.MatchRoot("part"), path.MatchRoot("rows").AtAnyListIndex().AtName("x")),
				int64validator.AtMostSumOf(path.MatchRoot("part"), path.MatchRoot("rows").AtAnyListIndex().AtName("x")),
				int64validator.EqualToSumOf(path.MatchRoot("part"), path.MatchRoot("rows").AtAnyListIndex().AtName("x")),
				int64validator.EqualToProductOf(path.MatchRoot("part"), path.MatchRoot("rows").AtAnyListIndex().AtName("x")),
			}},
			"part": schema.Int64Attribute{Optional: true},
			"narrow": schema.Int32Attribute{Optional: true, Validators: []validator.Int32{
				int32validator.EqualToSumOf(path.MatchRoot("part")),
			}},
			"rows": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
				"x": schema.Int64Attribute{Optional: true, Validators: []validator.Int64{
					int64validator.AlsoRequires(path.MatchRelative().AtParent().AtName("y")),
				}},
				"y": schema.StringAttribute{Optional: true, Validators: []validator.String{
					stringvalidator.ConflictsWith(path.MatchRoot("rows").AtAnyListIndex().AtName("y")),
				}},
			}}},
		},
	}
}

// ValidateConfig calls each validator again, and reports every verdict in the provider's own words.
func (r *relationsResource) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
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
		case schema.StringAttribute:
			request := validator.StringRequest{Path: at, PathExpression: at.Expression(), Config: req.Config}
			req.Config.GetAttribute(ctx, at, &request.ConfigValue)
			for _, each := range attribute.Validators {
				var response validator.StringResponse
				each.ValidateString(ctx, request, &response)
				report(each, response.Diagnostics)
			}
		case schema.BoolAttribute:
			request := validator.BoolRequest{Path: at, PathExpression: at.Expression(), Config: req.Config}
			req.Config.GetAttribute(ctx, at, &request.ConfigValue)
			for _, each := range attribute.Validators {
				var response validator.BoolResponse
				each.ValidateBool(ctx, request, &response)
				report(each, response.Diagnostics)
			}
		case schema.DynamicAttribute:
			request := validator.DynamicRequest{Path: at, PathExpression: at.Expression(), Config: req.Config}
			req.Config.GetAttribute(ctx, at, &request.ConfigValue)
			for _, each := range attribute.Validators {
				var response validator.DynamicResponse
				each.ValidateDynamic(ctx, request, &response)
				report(each, response.Diagnostics)
			}
		case schema.Int64Attribute:
			request := validator.Int64Request{Path: at, PathExpression: at.Expression(), Config: req.Config}
			req.Config.GetAttribute(ctx, at, &request.ConfigValue)
			for _, each := range attribute.Validators {
				var response validator.Int64Response
				each.ValidateInt64(ctx, request, &response)
				report(each, response.Diagnostics)
			}
		case schema.Int32Attribute:
			request := validator.Int32Request{Path: at, PathExpression: at.Expression(), Config: req.Config}
			req.Config.GetAttribute(ctx, at, &request.ConfigValue)
			for _, each := range attribute.Validators {
				var response validator.Int32Response
				each.ValidateInt32(ctx, request, &response)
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
