export { clustersOf, crossSumsOf, mergeCrossSums, type BattleTotals, type CrossSums } from './clusters.ts';
export { Collector, distributionOf } from './collector.ts';
export {
  isApproximate,
  mergeClusters,
  mergeDistributions,
  type Clusters,
  type Distribution,
} from './distribution.ts';
export {
  ALPHA,
  correlatedRateDifference,
  normalEstimate,
  pairedRateDifference,
  rateEstimate,
  scoreRateEstimate,
  strictRateEstimate,
  zScore,
  type Estimate,
  type Interval,
} from './estimates.ts';
export { addExact, roundExact, type Exact } from './exact.ts';
export { alphaPerLook, doublingLooks, isRateKnown, looksForPrecision, rateAtLook } from './looks.ts';
export { exp, hypotenuse, ln, square } from './portable.ts';
export { CrossCollector, RatioCollector } from './ratios.ts';
export {
  deviationOf,
  fewestTrialsOf,
  meanEstimate,
  meanOf,
  pairedMeanDifference,
  percentileEstimate,
  percentileOf,
  shareEstimate,
} from './summaries.ts';
