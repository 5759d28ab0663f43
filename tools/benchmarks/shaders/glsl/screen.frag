#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#include "scene.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(set = 1, binding = 0) uniform sampler2D picture;
layout(set = 1, binding = 1) uniform sampler2D depths;
layout(set = 1, binding = 2) uniform sampler2D normals;
layout(set = 1, binding = 3) uniform sampler3D volume;
layout(set = 1, binding = 4) uniform sampler2DMS samples;

float luma(vec3 rgb) {
    return dot(rgb, vec3(0.299, 0.587, 0.114));
}

vec3 positionAt(vec2 place) {
    vec4 world = scene.inverseViewProjection * vec4(place * 2.0 - 1.0, textureLod(depths, place, 0).r, 1);
    return world.xyz / world.w;
}

float toShapes(vec3 point) {
    float ring = length(vec2(length(point.xz) - 1.0, point.y)) - 0.25;
    return min(ring, length(max(abs(mod(point, 4.0) - 2.0) - 0.5, 0.0)) - 0.1);
}

void main() {
    color = texture(picture, uv);
#ifdef RESOLVE
    for (int number = 0; number < textureSamples(samples); number++) {
        vec4 one = texelFetch(samples, ivec2(gl_FragCoord.xy), number);
        color += one / (1.0 + luma(one.rgb));
    }
#endif
#ifdef BLUR
    for (int tap = 1; tap < 7; tap++) {
        color += exp(-tap * tap / 18.0) * (texture(picture, uv + tap * draw.factors.xy) + texture(picture, uv - tap * draw.factors.xy));
    }
#endif
#ifdef SMOOTH
    vec4 around = textureGather(picture, uv, 1);
    vec2 edge = vec2(around.x + around.y - around.z - around.w, around.x + around.w - around.y - around.z);
    if (max(abs(edge.x), abs(edge.y)) > 0.1) {
        edge = clamp(edge / (min(abs(edge.x), abs(edge.y)) + 0.01), -8.0, 8.0) * scene.screen.zw;
        color = (textureLod(picture, uv + edge / 6.0, 0) + textureLod(picture, uv - edge / 6.0, 0)) / 2.0;
    }
#endif
#ifdef SHARPEN
    f16vec3 low = f16vec3(color.rgb), high = low, sum = f16vec3(0);
    for (int side = 0; side < 4; side++) {
        f16vec3 near = f16vec3(texelFetch(picture, ivec2(gl_FragCoord.xy) + ivec2(side & 1, side >> 1) * 2 - 1, 0).rgb);
        low = min(low, near);
        high = max(high, near);
        sum += near;
    }
    f16vec3 weight = -sqrt(min(low, 1.0hf - high) / high) * 0.2hf;
    color.rgb = (sum * weight + f16vec3(color.rgb)) / (1.0hf + 4.0hf * weight);
#endif
#ifdef OCCLUSION
    vec3 center = positionAt(uv), up = texture(normals, uv).xyz;
    float hidden = 0.0;
    for (int ray = 0; ray < scene.lightCount; ray++) {
        float angle = hash(gl_FragCoord.xy) * 2.0 * PI + ray * 2.4;
        vec3 other = positionAt(uv + vec2(cos(angle), sin(angle)) * sqrt(ray + 1.0) * draw.factors.z) - center;
        hidden += max(dot(other, up), 0.0) / (dot(other, other) + 0.01);
    }
    color *= 1.0 - hidden / scene.lightCount;
#endif
#ifdef SHADE
    vec4 surface = texture(normals, uv);
    vec3 albedo = color.rgb;
    for (int light = 0; light < 4; light++) {
        color.rgb += lit(scene.lights[light], positionAt(uv), surface.xyz, albedo, color.a, surface.w);
    }
#endif
#ifdef MARCH
    vec3 direction = normalize(vec3(uv - 0.5, 1)), point = scene.eye.xyz;
    for (int stride = 0; stride < 64; stride++) {
        float gap = toShapes(point);
        if (gap < 0.001) {
            break;
        }
        if (gap > 40.0) {
            discard;
        }
        point += direction * gap;
    }
    vec2 e = vec2(0.001, 0);
    color.rgb *= normalize(vec3(toShapes(point + e.xyy), toShapes(point + e.yxy), toShapes(point + e.yyx)) - toShapes(point));
#endif
#ifdef CLOUDS
    for (float far = 0.0; far < 8.0 && color.a < 0.99; far += 0.25) {
        float density = textureLod(volume, scene.eye.xyz + far * vec3(uv, 1), 0).r * noise(uv * far);
        color += (1.0 - color.a) * density * vec4(scene.fog.rgb, 1);
    }
#endif
#ifdef TONE
    vec3 exposed = color.rgb * draw.factors.w;
    exposed = clamp(exposed * (2.51 * exposed + 0.03) / (exposed * (2.43 * exposed + 0.59) + 0.14), 0.0, 1.0);
    color.rgb = texture(volume, mix(12.92 * exposed, 1.055 * pow(exposed, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, exposed))).rgb;
    color.rgb += (hash(gl_FragCoord.xy) - 0.5) / 255.0;
#endif
}
