#include "scene.glsl"
#include "surface.glsl"

layout(triangles) in;
layout(triangle_strip, max_vertices = 9) out;
layout(location = 0) in SURFACE corners[];
layout(location = 0) out SURFACE surface;

void main() {
    vec3 face = normalize(cross(corners[1].position - corners[0].position, corners[2].position - corners[0].position));
    int shells = dot(face, scene.eye.xyz - corners[0].position) > 0.0 ? 3 : 1;
    for (int shell = 0; shell < shells; shell++) {
        for (int corner = 0; corner < 3; corner++) {
            surface.position = corners[corner].position + face * shell * draw.factors.z;
            surface.normal = face;
            surface.tangent = corners[corner].tangent;
            surface.uv = corners[corner].uv;
            surface.color = vec4(1.0 - shell / 3.0);
            surface.instance = shell;
            gl_Position = scene.viewProjection * vec4(surface.position, 1);
            gl_Layer = shell;
            EmitVertex();
        }
        EndPrimitive();
    }
}
