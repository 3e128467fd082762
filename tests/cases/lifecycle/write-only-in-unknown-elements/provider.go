package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
)

type dbResource struct{}

func (r *dbResource) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_db"
}

func (r *dbResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"users": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
				"password": schema.StringAttribute{Optional: true, WriteOnly: true},
			}}},
			"named": schema.MapNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
				"password": schema.StringAttribute{Optional: true, WriteOnly: true},
			}}},
			"admin": schema.SingleNestedAttribute{Optional: true, Attributes: map[string]schema.Attribute{
				"password": schema.StringAttribute{Optional: true, WriteOnly: true},
			}},
		},
	}
}
