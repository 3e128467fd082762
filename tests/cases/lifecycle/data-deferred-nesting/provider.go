package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	dsschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
)

func children() map[string]dsschema.Attribute {
	return map[string]dsschema.Attribute{
		"k": dsschema.StringAttribute{Optional: true},
		"c": dsschema.StringAttribute{Computed: true},
		"o": dsschema.StringAttribute{Optional: true, Computed: true},
	}
}

type treeDataSource struct{}

func (r *treeDataSource) Metadata(_ context.Context, req datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_tree"
}

func (r *treeDataSource) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = dsschema.Schema{
		Attributes: map[string]dsschema.Attribute{
			"one":      dsschema.SingleNestedAttribute{Optional: true, Attributes: children()},
			"filled":   dsschema.SingleNestedAttribute{Optional: true, Computed: true, Attributes: children()},
			"list":     dsschema.ListNestedAttribute{Optional: true, NestedObject: dsschema.NestedAttributeObject{Attributes: children()}},
			"set":      dsschema.SetNestedAttribute{Optional: true, NestedObject: dsschema.NestedAttributeObject{Attributes: children()}},
			"map":      dsschema.MapNestedAttribute{Optional: true, NestedObject: dsschema.NestedAttributeObject{Attributes: children()}},
			"token":    dsschema.StringAttribute{Computed: true, Sensitive: true},
			"anything": dsschema.DynamicAttribute{Computed: true},
		},
		Blocks: map[string]dsschema.Block{
			"lb": dsschema.ListNestedBlock{NestedObject: dsschema.NestedBlockObject{Attributes: children()}},
			"sb": dsschema.SetNestedBlock{NestedObject: dsschema.NestedBlockObject{Attributes: children()}},
			"ob": dsschema.SingleNestedBlock{Attributes: children()},
		},
	}
}

func (r *treeDataSource) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
}
