package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	"github.com/hashicorp/terraform-plugin-framework-timetypes/timetypes"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
)

type typedResource struct{}

func (r *typedResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_typed"
}

func (r *typedResource) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"normalized": schema.StringAttribute{CustomType: jsontypes.NormalizedType{}, Optional: true},
			"exact":      schema.StringAttribute{CustomType: jsontypes.ExactType{}, Optional: true},
			"instant":    schema.StringAttribute{CustomType: timetypes.RFC3339Type{}, Optional: true},
			"span":       schema.StringAttribute{CustomType: timetypes.GoDurationType{}, Optional: true},
		},
	}
}
