// The lines of use in docs/reference/, which tools/reference.py takes from here.

#include "given.hpp"

namespace {

[[maybe_unused]] void use_elementwise() {
    auto difference = absdiff(frame, background);
    auto error = squared_difference(a, b);
    auto energy = accumulate_squared(shorts, frame, 4);
    status = assign(out, accumulate_weighted(out, frame, 0.1F));
    auto positive = relu(a);
    auto leaky = prelu(a, 0.1F);
    auto swished = hard_swish(a);
    auto probability = logistic(a);
    auto squashed = tanh(a);
    auto gated = gelu(a);
    auto as_trained = gelu_tanh(a);
    auto smooth = silu(a);
    auto gate = hard_sigmoid(a, 0.2F, 0.5F);
    auto softened = soft_relu(a);
    auto bent = elu(a, 1.0F);
    auto centred = cast<float>(photo) - along<0>(123.7F, 116.3F, 103.5F); // along
    auto low_bits = add<Overflow::wrap>(frame, background);
    auto change = subtract(frame, background);
    auto product = multiply(a, b);
    auto opposite = negate(shorts);
    auto size = abs(shorts);
    auto brighter = frame + 20;       // operator+
    auto darker = frame - background; // operator-
    auto scaled = a * 0.5F;           // operator*
    auto negative = -a;               // operator-
    auto ratio = a / b;               // operator/
    auto direction = sign(a);
    auto between = average(frame, background);
    auto masked = frame & mask;  // operator&
    auto either = frame | mask;  // operator|
    auto toggled = frame ^ mask; // operator^
    auto inverted = ~frame;      // operator~
    auto top_bits = raw >> 4;    // operator>>
    auto wrapped = shift_left<Overflow::wrap>(raw, 4);
    auto widened = raw << 4; // operator<<
    auto bytes = cast<std::uint8_t, Rounding::nearest_even>(a * 255.0F);
    auto low_bytes = cast<std::uint8_t, Overflow::wrap>(raw);
    auto signed_codes = flip_signedness(frame);
    auto same = a == b;        // operator==
    auto changed = a != b;     // operator!=
    auto dark = frame < 20;    // operator<
    auto up_to = frame <= 20;  // operator<=
    auto bright = frame > 200; // operator>
    auto from = frame >= 200;  // operator>=
    auto mixed = complex_multiply(samples, samples);
    auto louder = complex_scale(samples, 2.0F);
    auto mirrored = conjugate(samples);
    auto envelope = magnitude(samples);
    auto power = squared_magnitude(samples);
    auto angle = arg(samples);
    auto in_phase = real_part(iq);
    auto quadrature = imaginary_part(iq);
    auto joined = make_complex(a, b);
    auto as_floats = cast<std::complex<float>>(iq);
    auto total = samples + samples; // operator+
    auto rest = samples - iq;       // operator-
    auto turned = samples * iq;     // operator*
    auto equalised = samples / iq;  // operator/
    auto distance = elementwise([](const auto& x, const auto& y) { return (x - y) * (x - y); }, a, b);
    auto darkest = min(frame, background);
    auto lightest = max(frame, background);
    auto bounded = clamp(a, 0.0F, 6.0F);
    auto strength = magnitude(sobel(frame).x(), sobel(frame).y());
    auto heading = phase(sobel(frame).x(), sobel(frame).y());
    auto degrees = orientation(sobel(frame).x(), sobel(frame).y());
    auto both = mask && frame > 200; // operator&&
    auto any = mask || frame > 200;  // operator||
    auto outside = !mask;            // operator!
    auto graded = lookup(frame, byte_table);
    auto curved = lookup(shorts, short_table, 2048, 0);
    auto nearest = round(a);
    auto below = floor(a);
    auto above = ceil(a);
    auto inverse = reciprocal(a);
    auto root = sqrt(a);
    auto inverse_root = rsqrt(a);
    auto growth = exp(a);
    auto share_within = erf(a);
    auto nepers = log(a);
    auto octaves = log2(a);
    auto decibels = 10 * log10(a);
    auto gamma = pow(a, 2.2F);
    auto sine = sin(a);
    auto cosine = cos(a);
    auto bearing = atan2(b, a);
    auto codes = quantize<std::uint8_t>(a, 0.05F, 128);
    auto by_channel = quantize<std::int8_t>(planes, along<2>(0.1F, 0.2F, 0.4F));
    auto channels = dequantize(photo, along<0>(0.1F, 0.2F, 0.4F), 128);
    auto reals = dequantize(frame, 0.05F, 128);
    status = assign(mask, position<0>() < 100U);
    status = assign(out, range<float, 1>(0, 0.5F));
    auto exact = multiply_widening(frame, background);
    auto gained = multiply_shifted<std::uint8_t>(frame, background, 7);
    auto blended = multiply_over_255<std::uint8_t>(frame, mask);
    auto chosen = select(mask, a, 0.0F);
    auto binary = threshold(frame, 128, 255, 0);
    auto band = in_range(frame, 50, 200);
    status = AccumulateSquaredKernel::run_once(input, 4, output);
    status = AccumulateWeightedKernel::run_once(input, 0.1F, output);
    status = ActivationKernel::run_once(input, output, {ActivationLayerInfo::ActivationFunction::BOUNDED_RELU, 6});
    status = AdditionKernel::run_once(input, other, output, ConvertPolicy::SATURATE);
    status = SubtractionKernel::run_once(input, other, output, ConvertPolicy::WRAP);
    status = MultiplicationKernel::run_once(input, other, output, 1, ConvertPolicy::SATURATE, RoundingPolicy::TO_ZERO);
    status = ClampKernel::run_once(input, output, 16, 235);
    status = ComparisonKernel::run_once(input, other, output, ComparisonOperation::Greater);
    status = ThresholdKernel::run_once(input, output, {128, 0, 255});
    status = CastKernel::run_once(input, output, ConvertPolicy::SATURATE);
    status = DepthConvertKernel::run_once(input, output, ConvertPolicy::SATURATE, 4);
    status = FillKernel::run_once(output, PixelValue(0.5F));
    status = RangeKernel::run_once(output, 0, 100, 0.5F);
    status = TableLookupKernel::run_once(input, lut, output);
}

[[maybe_unused]] void use_layout() {
    auto larger = depth_to_space<DataLayout::NHWC>(features, 2);
    auto smaller = space_to_depth<DataLayout::NHWC>(photo, 2);
    auto whole = batch_to_space<DataLayout::NHWC>(batch, 2, 2);
    auto dealt = space_to_batch<DataLayout::NHWC>(batch, 2, 2, {0, 1}, {0, 1});
    auto shuffled = channel_shuffle<DataLayout::NHWC>(features, 4);
    auto numbers = complex_view<1>(floats, {1024});
    auto in_phase = real_part(samples);
    auto quadrature = imaginary_part(samples);
    auto embeddings = gather<1>(a, labels);
    auto chosen_rows = gather<1>(a, indices);
    auto bgr = gather<0>(photo, std::array{2, 1, 0});
    auto side_by_side = concatenate<0>(frame, background);
    auto interleaved = stack<0>(frame, background, mask);
    auto boxed = pad(photo, {{0, 0}, {2, 2}, {1, 3}}, 114);
    auto reflected = pad(frame, {{3, 3}, {3, 3}}, PaddingMode::REFLECT);
    auto repeated = tile(frame, {2, 3});
    auto apart = spread(frame, {2, 2});
    auto at_run_time = permute(photo, order);
    auto of_expression = permute(photo + 1, Permutation<3>::from({1, 2, 0}).value_or(order));
    auto planar = permute<1, 2, 0>(photo);
    auto columns = transpose(frame);
    auto nhwc = numpy_transpose<0, 2, 3, 1>(batch);
    auto in_a_row = reshape(frame + 1, Extents{640 * 480});
    auto one_channel = reshape(frame, Extents{1, 640, 480});
    auto even_rows = slice<1>(frame, 0, 480, 2);
    auto patch = crop(photo, {0, 100, 50}, {3, 224, 224});
    auto green = at<0>(photo, 1);
    auto upside_down = reverse<1>(frame);
    auto upright = turn(photo, Turn::flip_horizontal);
    auto [y, u, v] = yuv_channels(packed, PackedYuv::yuyv);
    auto repacked = pack_yuv(y, u, v, PackedYuv::uyvy);
    status = DepthToSpaceKernel::run_once(input, output, 2);
    status = SpaceToDepthKernel::run_once(input, output, 2);
    status = BatchToSpaceKernel::run_once(input, 2, 2, output);
    status = SpaceToBatchKernel::run_once(input, 2, 2, {0, 0}, {1, 1}, output);
    status = ChannelShuffleKernel::run_once(input, output, 4);
    status = ChannelExtractKernel::run_once(input, Channel::G, output);
    status = ConcatenateKernel::run_once({input, other}, output, 2);
    status = StackKernel::run_once({input, other}, 0, output);
    status = PadKernel::run_once(input, output, {{2, 2}, {1, 3}}, PixelValue(114));
    status = TileKernel::run_once(input, output, {2, 3});
    status = UpsampleKernel::run_once(input, output, PadStrideInfo(2, 2));
    status = PermuteKernel::run_once(input, output, PermutationVector(1, 2, 0));
    status = StridedSliceKernel::run_once(input, output, {0, 0}, {640, 480}, {2, 2});
    status = SliceKernel::run_once(input, output, {100, 50}, {324, 274});
    status = TurnKernel::run_once(input, output, Turn::flip_vertical);
}

[[maybe_unused]] void use_image() {
    auto local_mean = box_blur(frame, {31, 31});
    auto small_mean = box_blur(frame);
    auto smooth = gaussian_blur<5>(photo, BorderMode::REFLECT_101);
    auto smoother = gaussian_blur(raw, Sigma{1.6});
    auto ink = adaptive_threshold(frame, {31, 31}, 5);
    auto sharp = convolve<std::uint8_t, 3>(frame, {0, -1, 0, -1, 5, -1, 0, -1, 0});
    auto across = sobel<5>(frame).x();
    auto down = scharr(frame).y();
    auto step = derivative(frame).x();
    auto curvature = laplacian<3>(frame);
    status = assign(std::tie(shorts, more_shorts), sobel(frame)); // assign
    auto filtered = linear_filter<float>(frame, a);
    auto in_two_passes = separable_filter(frame, taps, taps);
    auto cleaned = morphology(mask, Morphology::open, 15, 3);
    auto grown = morphology(mask, Morphology::dilate, frame);
    auto thicker = dilate<5>(mask);
    auto thinner = erode(mask);
    auto without_specks = opening<5>(mask);
    auto without_holes = closing<9, 3>(mask);
    auto peak = non_linear_filter<5, NonLinearFilterFunction::MAX, MatrixPattern::DISK>(frame);
    auto least = non_linear_filter<3, NonLinearFilterFunction::MIN>(frame, {255, 0, 0, 0, 255, 0, 0, 0, 255});
    auto despeckled = median<5>(frame);
    auto maxima = suppress_non_maxima(frame);
    status = Box3x3Kernel::run_once(input, output, BorderMode::REPLICATE);
    status = Gaussian3x3Kernel::run_once(input, output, BorderMode::CONSTANT, 128);
    status = Gaussian5x5Kernel::run_once(input, output, BorderMode::REPLICATE, 0, RoundingPolicy::TO_NEAREST_UP);
    status = BoxBlurKernel::run_once(input, output, {31, 31});
    status = GaussianBlurKernel::run_once(input, output, Sigma{1.6});
    status = AdaptiveThresholdKernel::run_once(input, output, ImageSize{31, 31}, 5);
    status = ConvolutionRectangleKernel::run_once(input, output, short_table.data(), 5, 3, 0, BorderMode::REPLICATE);
    status = ConvolutionKernel<3>::run_once(input, output, short_table.data(), 0, BorderMode::REPLICATE);
    status = LinearFilterKernel::run_once(input, output, a);
    status = SeparableFilterKernel::run_once(input, output, taps, taps);
    status = Sobel3x3Kernel::run_once(input, output, second_output, BorderMode::REPLICATE);
    status = Sobel5x5Kernel::run_once(input, output, nullptr, BorderMode::REPLICATE);
    status = Sobel7x7Kernel::run_once(input, nullptr, output, BorderMode::REPLICATE);
    status = Scharr3x3Kernel::run_once(input, output, second_output, BorderMode::REPLICATE);
    status = DerivativeKernel::run_once(input, output, second_output, BorderMode::UNDEFINED);
    status = FillBorderKernel::run_once(output, 1U, BorderMode::REPLICATE);
    status = DilateKernel::run_once(input, output, BorderMode::REPLICATE);
    status = ErodeKernel::run_once(input, output, BorderMode::CONSTANT, 255);
    status = Median3x3Kernel::run_once(input, output, BorderMode::REPLICATE);
    status = NonMaximaSuppression3x3Kernel::run_once(input, output, BorderMode::CONSTANT);
    status = MorphologyKernel::run_once(input, output, Morphology::close, 15, 15);
    status =
        NonLinearFilterKernel::run_once(input, output, {}, 5, MatrixPattern::CROSS, nullptr, BorderMode::REPLICATE);
}

[[maybe_unused]] void use_colour() {
    auto developed = demosaic(raw, BayerPattern::rggb);
    auto nv12 = nv12_view(frame, chroma);
    auto nv21 = nv21_view(frame, chroma);
    auto i420 = i420_view(frame, half_plane, half_plane);
    auto full = yuv444_view(frame, background, mask);
    auto yuyv = yuyv_view(packed);
    auto uyvy = uyvy_view(packed);
    auto grey = rgb_to_grey(photo, GreyWeights::bt601);
    auto bgra = grey_to_rgb(frame, ChannelOrder::bgra);
    auto encoded = rgb_to_yuv(photo, YuvMatrix::bt709_limited);
    status = assign(nv12_view(mask, chroma), encoded); // assign
    auto rgb = yuv_to_rgb(nv12, YuvMatrix::bt601_limited);
    status = ColorConvertKernel::run_once(camera, output, YuvMatrix::bt601_limited, ChannelOrder::bgr);
    status = DemosaicKernel::run_once(input, output, BayerPattern::rggb);
}

[[maybe_unused]] void use_resize() {
    auto half = pyramid_down(frame);
    auto twice = pyramid_up(frame);
    auto small = resize(photo, {640, 360}, Interpolation::area);
    auto boxed = letterbox(photo, {640, 640}, Interpolation::linear, 114);
    auto faces = crop_and_resize(photo, regions, {112, 112}, Interpolation::linear);
    status = CropResizeKernel::run_once(input, other, output, Interpolation::linear);
    CropKernel().configure(input, other, third, output);
    status = FrontEndKernel::run_once(camera, output, FrontEndOptions(Interpolation::linear, YuvMatrix::bt709_limited));
    status = ResizeKernel::run_once(input, output, Interpolation::cubic);
    status = LetterboxKernel::run_once(input, output, Interpolation::linear, 114);
    status = ScaleKernel::run_once(input, output, {InterpolationPolicy::BILINEAR, BorderMode::REPLICATE});
}

[[maybe_unused]] void use_warp() {
    auto tilted = warp_affine(photo, input_to_output(affine), {640, 480}, Interpolation::linear);
    auto page = warp_perspective(frame, output_to_input(perspective), {840, 1188}, Interpolation::linear);
    auto undistorted = remap(photo, a, b, Interpolation::linear, BorderMode::REPLICATE);
    status = WarpAffineKernel::run_once(input, output, input_to_output(affine), Interpolation::linear);
    status = WarpPerspectiveKernel::run_once(input, output, input_to_output(perspective), Interpolation::nearest);
    status = RemapKernel::run_once(input, other, third, output, Interpolation::linear);
}

[[maybe_unused]] void use_reduce() {
    auto row_means = reduce<0, ReductionOperation::MEAN_SUM>(a);
    std::uint64_t in_box = box_sum(sums, {10, 20}, {24, 24}).value;
    auto in_every_box = box_sum(integral(frame), {24, 24});
    std::size_t found = connected_components(mask, blobs, Connectivity::four).value;
    std::size_t labelled = label_components(sums, mask, blobs).value;
    std::int64_t total = sum(frame).value;
    double product = dot(a, b).value;
    double energy = sum_of_squares(a).value;
    std::uint64_t bright = count_nonzero(frame > 200).value;
    auto [least, most] = min_max(raw).value;
    status = locate(raw, most, [](auto at) { std::cout << at[0] << ' ' << at[1]; });
    auto [mean, deviation] = mean_stddev(raw, mask).value;
    Histogram levels = histogram(frame).value;
    status = histogram(raw, counts, {0, 4096});
    auto parts = raw > otsu_threshold(raw).value;
    status = assign(sums, integral(frame));
    std::size_t listed = non_zero_indices(sums, mask).value;
    status = ConnectedComponentsKernel::run_once(input, blobs, &found);
    status = NonZeroKernel::run_once(input, output, &listed);
    status = ReductionKernel::run_once(input, output, 1, ReductionOperation::MAX);
    status = ArgMinMaxKernel::run_once(input, 0, output, ReductionOperation::ARG_IDX_MAX);
    status = ReduceMeanKernel::run_once(input, {0, 1}, true, output);
    status = HistogramKernel::run_once(input, counts, {0, 4096});
    status = OtsuThresholdKernel::run_once(input, &highest);
    status = MeanStdDevKernel::run_once(input, &mean, &deviation);
    status = MinMaxKernel::run_once(input, &lowest, &highest);
    status = MinMaxLocationKernel::run_once(input, floats, floats + 1);
    status = SumKernel::run_once(input, &total);
    status = DotKernel::run_once(input, other, &product);
    status = SumOfSquaresKernel::run_once(input, &energy);
    status = CountNonZeroKernel::run_once(input, &bright);
    status = CumulativeDistributionKernel::run_once(input, distribution, running_sums, lut);
}

[[maybe_unused]] void use_network() {
    auto packed_once = pack_filters(filters, {.stride = {2, 2}, .padding = BorderSize(1)});
    auto packed_up = pack_transposed_filters(filters, {.stride = {2, 2}});
    auto convolved = conv2d(features, packed_once, row);
    auto packed_each_time = conv2d(features, filters, {.stride = {2, 2}, .padding = BorderSize(1)}, row);
    auto by_channel = depthwise_conv2d(features, planes, {.padding = BorderSize(1)}, row);
    auto doubled = conv_transpose2d(features, filters, {.stride = {2, 2}}, row);
    auto windows = im2col<DataLayout::NHWC>(features, {3, 3});
    auto as_planes = col2im(batch, {56, 56}, 64);
    auto weights = pack_matrix(b);
    auto product = matmul(a, b);
    auto logits = fully_connected(a, b, row);
    auto standard = layer_norm<0>(a);
    auto learnt = layer_norm(a, row, row);
    auto by_plane = instance_norm<DataLayout::NHWC>(features);
    auto unit_power = rms_norm<0>(a);
    auto weighted = rms_norm(a, row);
    auto unit_length = l2_normalize<0>(a);
    auto normalised = batch_norm<0>(features, statistics);
    auto fused = fuse_batch_norm<3>(filters, statistics);
    auto damped = local_response_norm<NormType::CROSS_MAP, DataLayout::NHWC>(features, 5, 1e-4F, 0.75F);
    auto cell = qlstm_layer_norm(shorts, short_row, labels, 0.001F);
    auto halved = pool<PoolingType::MAX, DataLayout::NHWC>(features, {.size = {2, 2}});
    auto means = global_pool<PoolingType::AVG, DataLayout::NHWC>(features);
    auto places = max_pool_indices<DataLayout::NHWC>(features, {.size = {2, 2}});
    auto restored = max_unpool<DataLayout::NHWC>(halved, places, {56, 56});
    auto by_row = requantize<std::int8_t>(labels, labels, labels, 0);
    auto codes = requantize<std::uint8_t>(labels, FixedPointScale::of(0.002F), 128);
    auto shares = softmax<0>(a);
    auto log_shares = log_softmax<0>(a);
    status = ConvolutionLayerKernel::run_once(input, other, third, output, {.pad_stride = {1, 1, 1, 1}});
    status = DepthwiseConvolutionKernel::run_once(input, other, third, output, {.pad_stride = {2, 2, 1, 1}});
    status = Im2ColKernel::run_once(input, output, {3, 3}, {1, 1, 1, 1});
    status = Col2ImKernel::run_once(input, output, {56, 56});
    status = L2NormalizeKernel::run_once(input, output, 0);
    status = LocalResponseNormalizationKernel::run_once(input, output, {NormType::CROSS_MAP, 5});
    status = PoolingKernel::run_once(input, output, PoolingLayerInfo(PoolingType::MAX, 2, DataLayout::NHWC, {2, 2}));
    status = MaxUnpoolingKernel::run_once(input, other, output,
                                          PoolingLayerInfo(PoolingType::MAX, 2, DataLayout::NHWC, {2, 2}));
    status = MatMulKernel::run_once(input, other, nullptr, output, {.transpose_b = true});
    status = GEMMKernel::run_once(input, other, third, output, 1, 1);
    status = GEMMLowpOutputStageKernel::run_once(input, other, output, output_stage);
    status = ConvertFullyConnectedWeightsKernel::run_once(input, output, {7, 7, 512}, DataLayout::NCHW);
}

[[maybe_unused]] void use_detection() {
    auto corners = decode_boxes(a, b, {.weights = {10, 10, 5, 5}});
    auto priors = anchor_boxes(a, {{20, 15}, {16, 16}, 0.5F});
    auto aligned = roi_align(batch, a, {{7, 7}, 0.0625F});
    auto pooled = roi_pool(batch, a, {{7, 7}, 0.0625F});
    std::size_t found = non_max_suppression(kept, a, row, {.iou_threshold = 0.45F}).value;
    found = non_max_suppression(kept, a, row, labels, {.score_threshold = 0.25F}).value;
    status = top_k<0>(out, sums, a);
    auto is_right = in_top_k(a, labels, 5);
    status = BoxTransformKernel::run_once(input, output, other, BoxCoding{.weights = {10, 10, 5, 5}});
    status = AnchorsKernel::run_once(input, output, AnchorGrid{{20, 15}, {16, 16}, 0.5F});
    status = PriorBoxKernel::run_once(input, other, output, {{32, 48}, {0.1F}, 0.5F});
    status = RoiAlignKernel::run_once(input, other, output, RoiAlignOptions{{7, 7}, 0.0625F});
    status = RoiPoolKernel::run_once(input, other, output, RoiPoolOptions{{7, 7}, 0.0625F});
    status = NonMaxSuppressionKernel::run_once(input, other, kept, &found, {.iou_threshold = 0.45F});
    status = NonMaxIndicesKernel::run_once(input, other, output, 100, 0.25F, 0.45F);
    status = TopKKernel::run_once(input, output, second_output, 5);
    status = InTopKKernel::run_once(input, other, output, 5);
}

[[maybe_unused]] void use_signal() {
    auto spectrum = fft(samples, FftPlan(1024));
    auto back = ifft(samples, FftPlan(1024), FftScaling::ortho);
    auto half = rfft(row, RealFftPlan(1024));
    auto real_again = irfft(half, RealFftPlan(1024));
    auto plane = fft2(a, FftPlan(640), FftPlan(480));
    auto image = ifft2(plane, FftPlan(640), FftPlan(480));
    auto half_of_plane = rfft2(a, RealFftPlan(640), FftPlan(480));
    auto real_image = irfft2(half_of_plane, RealFftPlan(640), FftPlan(480));
    auto blurred = fft_convolve(a, KernelSpectrum(b), ConvolutionMode::same);
    auto decimated = fir(samples, taps, {.decimation = 8});
    status = fir_block(channel, iq, filter);
    auto overlapping = frames(samples, 1024, 512);
    auto spectra = stft(iq, taps, 512, FftPlan(1024));
    auto shifted = iq * next_samples(oscillator, iq.extent(0));
    status = FFT1DKernel::run_once(input, output, {.direction = FFTDirection::Inverse});
    status = STFTKernel::run_once(input, other, output, 512);
    status = FFTConvolutionKernel::run_once(input, other, output, ConvolutionMode::same);
    status = FFTConvolutionLayerKernel::run_once(input, other, third, output, {1, 1, 4, 4});
    status = FIRKernel::run_once(input, output, &filter);
    status = OscillatorKernel::run_once(input, output, &oscillator);
}

[[maybe_unused]] void use_features() {
    Listed listed = fast_corners(frame, points, {.threshold = 20}).value;
    auto scores = corner_scores(frame, {CornerMeasure::harris});
    listed = strongest_peaks(scores, points, {.min_distance = 10, .mask = mask}).value;
    auto edges = canny(gaussian_blur<5>(frame), {40, 100});
    auto blocks = hog(frame);
    auto heat = window_scores(blocks, model);
    listed = detect_windows(blocks, points, model, 0.5).value;
    status = track_points(before, after, points, tracks, {.window = {15, 15}});
    status = FastCornersKernel::run_once(input, points, &listed);
    status = StrongestCornersKernel::run_once(input, points, &listed, {.min_distance = 10});
    status = CannyKernel::run_once(input, output, {40, 100});
    status = HogDetectorKernel::run_once(input, points, &listed, model, 0.5);
    status = OpticalFlowKernel::run_once(pyramid, next_pyramid, points, tracks);
}

} // namespace
