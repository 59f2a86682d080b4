# A SOAP operation, paged by number. Values in the body are escaped as XML, and paths are XPath.
name: erp
params:
  url: https://erp.example.com/OrderService
  customer: Smith & Sons
url: "{{ params.url }}"
syncs:
  orders:
    calls:
      - headers:
          Content-Type: text/xml; charset=utf-8
          SOAPAction: '"urn:orders/ListOrders"'
        body: |
          <soap:Envelope xmlns:soap="http://schemas.xmlsoap.org/soap/envelope/">
            <soap:Body>
              <ListOrders xmlns="urn:orders">
                <Key>{{ secrets.key }}</Key>
                <Customer>{{ params.customer }}</Customer>
                <Page>{{ page }}</Page>
              </ListOrders>
            </soap:Body>
          </soap:Envelope>
        paginate: { type: page, totalPages: //PageCount }
        records: /soap:Envelope/soap:Body/ListOrdersResponse/Orders/Order
        table: { name: orders, key: [ id ] }
