# A GraphQL connection, paged by its cursor. A response with "errors" fails the run, though its status is 200.
name: tracker
params:
  url: https://api.github.com/graphql
  owner: nodejs
  repository: undici
url: "{{ params.url }}"
auth: { type: bearer, token: "{{ secrets.token }}" }
syncs:
  issues:
    calls:
      - json:
          query: |
            query ($owner: String!, $name: String!, $after: String) {
              repository(owner: $owner, name: $name) {
                issues(first: 100, after: $after) {
                  nodes { number title createdAt author { login } }
                  pageInfo { endCursor hasNextPage }
                }
              }
            }
          variables:
            owner: "{{ params.owner }}"
            name: "{{ params.repository }}"
            after: "{{ page }}" # null, and so left out, on the first page
        paginate:
          type: cursor
          from: /data/repository/issues/pageInfo/endCursor
          hasMore: /data/repository/issues/pageInfo/hasNextPage
        records: /data/repository/issues/nodes
        table: { name: issues, key: [ number ] }
