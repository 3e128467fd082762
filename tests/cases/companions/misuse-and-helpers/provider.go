package provider

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework-validators/helpers/validatordiag"
	"github.com/hashicorp/terraform-plugin-framework-validators/int64validator"
	"github.com/hashicorp/terraform-plugin-framework-validators/listvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type misuseResource struct{}

func (r *misuseResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_misuse"
}

func (r *misuseResource) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"label": schema.StringAttribute{Optional: true},
			"text": schema.StringAttribute{Optional: true, Validators: []validator.String{
				stringvalidator.LengthAtLeast(-1),
				stringvalidator.LengthBetween(3, 1),
				stringvalidator.UTF8LengthAtMost(-1),
				stringvalidator.UTF8LengthBetween(3, 1),
			}},
			"whole": schema.Int64Attribute{Optional: true, Validators: []validator.Int64{
				int64validator.Between(2, 1),
			}},
			"list": schema.ListAttribute{ElementType: types.StringType, Optional: true, Validators: []validator.List{
				listvalidator.SizeBetween(2, 1),
			}},
			"own": schema.StringAttribute{Optional: true, Validators: []validator.String{
				stringvalidator.Any(helped{warns: true}, helped{}),
				stringvalidator.AnyWithAllWarnings(helped{}, stringvalidator.LengthAtLeast(1), helped{warns: true}),
				stringvalidator.All(helped{}, helped{}),
			}},
		},
	}
}

type helped struct{ warns bool }

func (helped) Description(context.Context) string { return "is never right" }

func (v helped) MarkdownDescription(ctx context.Context) string { return v.Description(ctx) }

func (v helped) ValidateString(ctx context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	if v.warns {
		resp.Diagnostics.AddAttributeWarning(req.Path, "Doubtful", "The value will do.")
		return
	}
	for _, made := range []diag.Diagnostic{
		validatordiag.InvalidAttributeValueDiagnostic(req.Path, v.Description(ctx), req.ConfigValue.String()),
		validatordiag.InvalidAttributeValueLengthDiagnostic(req.Path, v.Description(ctx), "1"),
		validatordiag.InvalidAttributeValueMatchDiagnostic(req.Path, v.Description(ctx), "x"),
		validatordiag.InvalidAttributeTypeDiagnostic(req.Path, v.Description(ctx), "string"),
		validatordiag.InvalidAttributeCombinationDiagnostic(req.Path, "émphasis"),
		validatordiag.InvalidBlockDiagnostic(req.Path, v.Description(ctx)),
	} {
		resp.Diagnostics.Append(made)
		resp.Diagnostics.AddError("Helper", made.Summary()+": "+made.Detail())
	}
}

// ValidateConfig calls each validator again, and reports every verdict in the provider's own words.
func (r *misuseResource) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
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
		case schema.Int64Attribute:
			request := validator.Int64Request{Path: at, PathExpression: at.Expression(), Config: req.Config}
			req.Config.GetAttribute(ctx, at, &request.ConfigValue)
			for _, each := range attribute.Validators {
				var response validator.Int64Response
				each.ValidateInt64(ctx, request, &response)
				report(each, response.Diagnostics)
			}
		case schema.ListAttribute:
			request := validator.ListRequest{Path: at, PathExpression: at.Expression(), Config: req.Config}
			req.Config.GetAttribute(ctx, at, &request.ConfigValue)
			for _, each := range attribute.Validators {
				var response validator.ListResponse
				each.ValidateList(ctx, request, &response)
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
