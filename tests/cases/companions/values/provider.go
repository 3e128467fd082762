package provider

import (
	"context"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework-validators/boolvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/float32validator"
	"github.com/hashicorp/terraform-plugin-framework-validators/float64validator"
	"github.com/hashicorp/terraform-plugin-framework-validators/int32validator"
	"github.com/hashicorp/terraform-plugin-framework-validators/int64validator"
	"github.com/hashicorp/terraform-plugin-framework-validators/numbervalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type valuesResource struct{}

func (r *valuesResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_values"
}

func (r *valuesResource) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"label": schema.StringAttribute{Optional: true},
			"text": schema.StringAttribute{Optional: true, Validators: []validator.String{
				stringvalidator.LengthAtLeast(2),
				stringvalidator.LengthAtMost(3),
				stringvalidator.LengthBetween(2, 3),
				stringvalidator.UTF8LengthAtLeast(2),
				stringvalidator.UTF8LengthAtMost(2),
				stringvalidator.UTF8LengthBetween(1, 2),
				stringvalidator.OneOf("ab", "é\""),
				stringvalidator.NoneOf("ab"),
				stringvalidator.OneOfCaseInsensitive("AB", "ÉÉ"),
				stringvalidator.NoneOfCaseInsensitive("A"),
				stringvalidator.RegexMatches(regexp.MustCompile(`^[a-z]+$`), ""),
				stringvalidator.RegexMatches(regexp.MustCompile(`^\pL+$`), "must be letters"),
				stringvalidator.Any(stringvalidator.LengthAtMost(1), stringvalidator.All(stringvalidator.OneOf("ab"), stringvalidator.LengthAtMost(2))),
				stringvalidator.AnyWithAllWarnings(stringvalidator.OneOf("a"), stringvalidator.OneOf("ab")),
				stringvalidator.Any(),
			}},
			"flag": schema.BoolAttribute{Optional: true, Validators: []validator.Bool{
				boolvalidator.Equals(true),
			}},
			"int32": schema.Int32Attribute{Optional: true, Validators: []validator.Int32{
				int32validator.AtLeast(1),
				int32validator.AtMost(5),
				int32validator.Between(1, 5),
				int32validator.OneOf(1, 5),
				int32validator.NoneOf(0, 5),
			}},
			"int64": schema.Int64Attribute{Optional: true, Validators: []validator.Int64{
				int64validator.AtLeast(1),
				int64validator.AtMost(5),
				int64validator.Between(1, 5),
				int64validator.OneOf(1, 5),
				int64validator.NoneOf(0, 5),
			}},
			"float32": schema.Float32Attribute{Optional: true, Validators: []validator.Float32{
				float32validator.AtLeast(0.1),
				float32validator.AtMost(0.1),
				float32validator.Between(0.1, 0.5),
				float32validator.OneOf(0.1, 0.5),
				float32validator.NoneOf(0.1, 2),
			}},
			"float64": schema.Float64Attribute{Optional: true, Validators: []validator.Float64{
				float64validator.AtLeast(0.1),
				float64validator.AtMost(0.1),
				float64validator.Between(0.1, 0.5),
				float64validator.OneOf(0.1, 0.5),
				float64validator.NoneOf(0.1, 2),
			}},
			"number": schema.NumberAttribute{Optional: true, Validators: []validator.Number{
				numbervalidator.OneOf(big.NewFloat(0.1), big.NewFloat(0.5)),
				numbervalidator.NoneOf(big.NewFloat(2)),
			}},
		},
	}
}

// ValidateConfig calls each validator again, and reports every verdict in the provider's own words.
func (r *valuesResource) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var declared resource.SchemaResponse
	r.Schema(ctx, resource.SchemaRequest{}, &declared)
	var label types.String
	req.Config.GetAttribute(ctx, path.Root("label"), &label)
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(declared.Schema.Attributes)) {
		at := path.Root(name)
		report := func(each validator.Describer, found diag.Diagnostics) {
			lines = append(lines, name+" "+each.Description(ctx)+" "+verdict(found))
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
		case schema.Int32Attribute:
			request := validator.Int32Request{Path: at, PathExpression: at.Expression(), Config: req.Config}
			req.Config.GetAttribute(ctx, at, &request.ConfigValue)
			for _, each := range attribute.Validators {
				var response validator.Int32Response
				each.ValidateInt32(ctx, request, &response)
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
		case schema.Float32Attribute:
			request := validator.Float32Request{Path: at, PathExpression: at.Expression(), Config: req.Config}
			req.Config.GetAttribute(ctx, at, &request.ConfigValue)
			for _, each := range attribute.Validators {
				var response validator.Float32Response
				each.ValidateFloat32(ctx, request, &response)
				report(each, response.Diagnostics)
			}
		case schema.Float64Attribute:
			request := validator.Float64Request{Path: at, PathExpression: at.Expression(), Config: req.Config}
			req.Config.GetAttribute(ctx, at, &request.ConfigValue)
			for _, each := range attribute.Validators {
				var response validator.Float64Response
				each.ValidateFloat64(ctx, request, &response)
				report(each, response.Diagnostics)
			}
		case schema.NumberAttribute:
			request := validator.NumberRequest{Path: at, PathExpression: at.Expression(), Config: req.Config}
			req.Config.GetAttribute(ctx, at, &request.ConfigValue)
			for _, each := range attribute.Validators {
				var response validator.NumberResponse
				each.ValidateNumber(ctx, request, &response)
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
