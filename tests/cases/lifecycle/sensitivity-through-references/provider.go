package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type dbResource struct{}

func (r *dbResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_db"
}

func (r *dbResource) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"password": schema.StringAttribute{Optional: true, Sensitive: true},
			"token":    schema.StringAttribute{Computed: true, Sensitive: true},
			"tags":     schema.MapAttribute{Optional: true, ElementType: types.StringType},
			"users": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
				"name": schema.StringAttribute{Required: true},
				"key":  schema.StringAttribute{Optional: true, Sensitive: true},
			}}},
		},
	}
}
