/** The library, in the script language. The page shows it. */
export const LIBRARY = `# Ringside's library. A script can call these, or define its own under the same names.

def lookup(values, i):
    # A secret cannot be an index, so every entry is multiplied by "is this the one?".
    i = assume(i, range: [0, len(values) - 1])
    return (i[..., None] == arange(len(values))) @ values

def contains(values, x):
    # x is missing only if it differs from every value.
    return 1 - prod(x[..., None] != flatten(values), axis: -1)

def group_sum(x, group, count):
    # One row for each group, with a 1 for each of its members.
    members = group == arange(count)[:, None]
    return members @ x

def histogram(x, edges):
    # Count what lies below each edge. The last bin takes its upper edge too.
    x = flatten(x)
    below = sum(x < edges[:-1, None], axis: 1)
    through = sum(x <= edges[-1:, None], axis: 1)
    return concat([below, through])[1:] - below

def covariance(x, y):
    return mean(x * y) - mean(x) * mean(y)

def correlation(x, y):
    # A root and a division are deep under encryption, and free for the client.
    return reveal(covariance(x, y)) / sqrt(reveal(variance(x)) * reveal(variance(y)))
`;
