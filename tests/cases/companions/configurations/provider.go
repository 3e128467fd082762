package provider

import (
	"context"
	"slices"
	"strings"

	dstimeouts "github.com/hashicorp/terraform-plugin-framework-timeouts/datasource/timeouts"
	"github.com/hashicorp/terraform-plugin-framework-validators/datasourcevalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/resourcevalidator"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	dsschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type wholeResource struct{}

func (r *wholeResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_whole"
}

func (r *wholeResource) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"label": schema.StringAttribute{Optional: true},
			"a":     schema.StringAttribute{Optional: true},
			"b":     schema.StringAttribute{Optional: true},
			"c":     schema.StringAttribute{Optional: true},
		},
		Blocks: map[string]schema.Block{
			"group": schema.SingleNestedBlock{Attributes: map[string]schema.Attribute{
				"x": schema.StringAttribute{Optional: true},
			}},
		},
	}
}

func (r *wholeResource) ConfigValidators(context.Context) []resource.ConfigValidator {
	return []resource.ConfigValidator{
		resourcevalidator.AtLeastOneOf(path.MatchRoot("a"), path.MatchRoot("b"), path.MatchRoot("c")),
		resourcevalidator.Conflicting(path.MatchRoot("a"), path.MatchRoot("b"), path.MatchRoot("c")),
		resourcevalidator.ExactlyOneOf(path.MatchRoot("a"), path.MatchRoot("b"), path.MatchRoot("c")),
		resourcevalidator.RequiredTogether(path.MatchRoot("a"), path.MatchRoot("b"), path.MatchRoot("c")),
		resourcevalidator.RequiredTogether(path.MatchRoot("a"), path.MatchRoot("group").AtName("x")),
		resourcevalidator.Any(
			resourcevalidator.AtLeastOneOf(path.MatchRoot("a")),
			resourcevalidator.All(resourcevalidator.AtLeastOneOf(path.MatchRoot("b")), resourcevalidator.Conflicting(path.MatchRoot("b"), path.MatchRoot("c"))),
		),
	}
}

// ValidateConfig calls each validator again, and reports every verdict in the provider's own words.
func (r *wholeResource) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var label types.String
	req.Config.GetAttribute(ctx, path.Root("label"), &label)
	lines := []string{label.ValueString()}
	for _, each := range r.ConfigValidators(ctx) {
		var response resource.ValidateConfigResponse
		each.ValidateResource(ctx, req, &response)
		lines = append(lines, verdict(response.Diagnostics))
	}
	resp.Diagnostics.AddError("Verdicts", strings.Join(lines, "\n"))
}

type lookupDataSource struct{}

func (d *lookupDataSource) Metadata(_ context.Context, req datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_lookup"
}

func (d *lookupDataSource) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = dsschema.Schema{Attributes: map[string]dsschema.Attribute{
		"id":       dsschema.StringAttribute{Optional: true},
		"name":     dsschema.StringAttribute{Optional: true},
		"timeouts": dstimeouts.Attributes(ctx),
	}}
}

func (d *lookupDataSource) Read(context.Context, datasource.ReadRequest, *datasource.ReadResponse) {}

func (d *lookupDataSource) ConfigValidators(context.Context) []datasource.ConfigValidator {
	return []datasource.ConfigValidator{datasourcevalidator.ExactlyOneOf(path.MatchRoot("id"), path.MatchRoot("name"))}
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
