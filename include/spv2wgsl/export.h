/* Marks the functions that the shared library exports. */
#ifndef SPV2WGSL_EXPORT_H_
#define SPV2WGSL_EXPORT_H_

#if defined(_WIN32) && defined(SPV2WGSL_BUILDING_SHARED)
#define SPV2WGSL_EXPORT __declspec(dllexport)
#elif defined(__GNUC__)
#define SPV2WGSL_EXPORT __attribute__((visibility("default")))
#else
#define SPV2WGSL_EXPORT
#endif

#endif /* SPV2WGSL_EXPORT_H_ */
